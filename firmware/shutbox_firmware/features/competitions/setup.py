"""Lets a box that has pages or a link play in a competition, and run one if it is the hub."""

from shutbox_firmware.features.competitions.duties import Duties
from shutbox_firmware.runtime.parts import Parts


def attach(parts: Parts) -> None:
    if member := parts.member:
        member.add(Duties(parts.service, member))
