"""Looking after the box: its health, and its backups, which are behind the PIN.

What they need is imported when they are first asked for, so a box that is not asked saves memory.
"""

from functools import cache
from typing import TYPE_CHECKING

from aiohttp import web

from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.pin_guard import PinGuard

if TYPE_CHECKING:
    from shutbox_firmware.link.room import Room
    from shutbox_firmware.web.backups import Backups


def routes(box: AsyncPort, pin: PinGuard, room: "Room | None") -> list[web.RouteDef]:
    @cache
    def the_backups() -> "Backups":
        from shutbox_firmware.web.backups import Backups

        return Backups(box, getattr(room, "here", ""))

    def backups_for(request: web.Request) -> "Backups":
        pin.check(request)
        return the_backups()

    async def health(request: web.Request) -> web.Response:
        from shutbox_firmware.web.health import health_of, health_with_no_pin

        if not pin.is_set:
            return web.json_response(health_with_no_pin(box))
        pin.check(request)
        return web.json_response(await health_of(box, room))

    async def download(request: web.Request) -> web.StreamResponse:
        return await backups_for(request).download(request)

    async def progress(request: web.Request) -> web.Response:
        return web.json_response({"work": backups_for(request).progress})

    async def upload(request: web.Request) -> web.Response:
        return await backups_for(request).upload(request)

    async def go_back(request: web.Request) -> web.Response:
        return await backups_for(request).go_back(request)

    async def delete(request: web.Request) -> web.Response:
        return await backups_for(request).delete(request)

    return [
        web.get("/api/health", health),
        web.get("/api/backup", download, allow_head=False),
        web.get("/api/backup/progress", progress),
        web.post("/api/restore", upload),
        web.post("/api/restore/preview", upload),
        web.post("/api/kept/restore", go_back),
        web.post("/api/kept/restore/preview", go_back),
        web.post("/api/kept/delete", delete),
    ]
