"""The teacher's routes, all behind the PIN. Their handlers are loaded when they are first used."""

from functools import cache
from typing import TYPE_CHECKING

from aiohttp import web

from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.guard import Handler
from shutbox_firmware.web.pin_guard import PinGuard

if TYPE_CHECKING:
    from shutbox_firmware.link.room import Room


def routes(box: AsyncPort, pin: PinGuard, room: "Room | None") -> list[web.RouteDef]:
    @cache
    def handlers() -> dict[str, Handler]:
        from shutbox_firmware.web.class_console import Console
        from shutbox_firmware.web.class_results import Results

        console, results = Console(box, room), Results(box, room)
        return {
            "state": console.state,
            "start": console.start,
            "pause": console.pause,
            "end": console.end,
            "grid": results.grid,
            "sheets": results.sheets,
            "csv": results.csv,
        }

    def locked(name: str) -> Handler:
        async def handle(request: web.Request) -> web.StreamResponse:
            pin.check(request)
            return await handlers()[name](request)

        return handle

    return [
        web.get("/api/class", locked("state")),
        web.post("/api/class/start", locked("start")),
        web.post("/api/class/pause", locked("pause")),
        web.post("/api/class/end", locked("end")),
        web.get("/api/class/grid", locked("grid")),
        web.get("/api/class/sheets", locked("sheets")),
        web.get("/tries.csv", locked("csv"), allow_head=False),
    ]
