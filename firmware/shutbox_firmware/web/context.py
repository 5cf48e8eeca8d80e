"""Defines what a feature's routes are given."""

from dataclasses import dataclass

from shutbox_firmware.link.member import Member
from shutbox_firmware.link.room import Room
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.pin_guard import PinGuard
from shutbox_firmware.web.streams import Streams


@dataclass(frozen=True)
class Context:
    box: AsyncPort
    pin: PinGuard
    room: Room | None
    streams: Streams  # All live pages share this limit.

    @property
    def link_name(self) -> str:
        return self.room.here if isinstance(self.room, Member) else ""
