"""Defines what a feature's routes are given."""

from dataclasses import dataclass

from aiohttp import web

from shutbox_firmware.link.room import Room
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.guard import Handler
from shutbox_firmware.web.hub import note_about_the_hub
from shutbox_firmware.web.pin_guard import PinGuard
from shutbox_firmware.web.streams import Streams


@dataclass(frozen=True)
class Context:
    box: AsyncPort
    pin: PinGuard
    room: Room
    streams: Streams  # All live pages share this limit.

    def at_the_hub(self, handler: Handler) -> Handler:
        """Return the handler behind the PIN. Any box but the hub says where to go instead."""

        async def check_first(request: web.Request) -> web.StreamResponse:
            if note := note_about_the_hub(self.room, self.box.say):
                raise web.HTTPConflict(text=note.text)
            self.pin.check(request)
            return await handler(request)

        return check_first
