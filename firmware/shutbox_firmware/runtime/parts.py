"""A feature attaches itself to these parts of a box."""

from dataclasses import dataclass

from shutbox_firmware.link.member import Member
from shutbox_firmware.runtime.regulars import Regulars
from shutbox_firmware.runtime.service import Service


@dataclass(frozen=True)
class Parts:
    service: Service
    member: Member | None  # A box that has no pages and no link has none.
    regulars: Regulars
