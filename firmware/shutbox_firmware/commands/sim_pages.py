"""The simulator's one server, which outlasts any box: its own page, and each box's pages."""

import asyncio
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from aiohttp import web

from shutbox.referee.button import HOLD_SECONDS
from shutbox.wording.pages import refusals
from shutbox_firmware.assemble import Box
from shutbox_firmware.commands.sim_box import SimulatedBox
from shutbox_firmware.commands.sim_pins import pins_socket
from shutbox_firmware.settings.sections import Settings
from shutbox_firmware.web import live_routes
from shutbox_firmware.web.app import bare_app, box_routes, page_routes, static
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.language import language_of
from shutbox_firmware.web.navigation import Site, box_asked_for
from shutbox_firmware.web.pin_guard import PinGuard


def simulator_app(boxes: Sequence[SimulatedBox], settings: Settings) -> web.Application:
    names = [box.name for box in boxes]

    async def list_boxes(request: web.Request) -> web.Response:
        return web.json_response(names)

    async def about(request: web.Request) -> web.Response:
        return web.json_response({"command": _command_line(), "hold_seconds": HOLD_SECONDS})

    several = names if len(boxes) > 1 else []
    return bare_app(
        settings.web.hosts,
        lambda: boxes[0].service.say,
        [
            web.get("/", static("sim.html")),
            web.get("/sim/boxes", list_boxes),
            web.get("/sim/about", about),
            *(web.get(f"/sim/pins/{number}", pins_socket(box)) for number, box in enumerate(boxes)),
            *page_routes(),
            *Switchboard(boxes, PinGuard(settings.web.pin)).routes(),
        ],
        Site(
            is_linked=bool(several or settings.link.broker),
            has_a_pin=settings.web.pin is not None,
            is_simulator=True,
            boxes=several,
        ),
    )


def _command_line() -> str:
    """What to type to start the simulator again."""
    program, *arguments = sys.argv
    words = [program if Path(program).stem == "shutbox" else "shutbox", *arguments]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


class Switchboard:
    """Puts each request through to the box that its `?box=` names, for as long as that is on."""

    def __init__(self, boxes: Sequence[SimulatedBox], pin: PinGuard) -> None:
        self._boxes, self._pin = boxes, pin
        self._streams = live_routes.new_streams()
        self._made: dict[SimulatedBox, tuple[Box, list[web.RouteDef]]] = {}

    def routes(self) -> list[web.RouteDef]:
        first = self._boxes[0]
        assert first.running.value
        alike = self._routes_of(first, first.running.value)  # every box has these, in this order
        return [self._to_any_box(route, place) for place, route in enumerate(alike)]

    def _routes_of(self, box: SimulatedBox, running: Box) -> list[web.RouteDef]:
        """They are made again each time that it is switched on."""
        if box not in self._made or self._made[box][0] is not running:
            assert running.pages
            port, room = AsyncPort(running.service), running.pages.room
            self._made[box] = running, box_routes(port, self._pin, room, self._streams)
        return self._made[box][1]

    def _to_any_box(self, route: web.RouteDef, place: int) -> web.RouteDef:
        async def put_through(request: web.Request) -> web.StreamResponse:
            box = self._box_for(request)
            if not (running := box.running.value):
                raise web.HTTPServiceUnavailable(text=language_of(request)(refusals.SWITCHED_OFF))
            watching = asyncio.create_task(_hang_up_at_off(request, box, running))
            try:
                return await self._routes_of(box, running)[place].handler(request)
            finally:
                watching.cancel()

        return web.route(route.method, route.path, put_through, **route.kwargs)

    def _box_for(self, request: web.Request) -> SimulatedBox:
        if request.path == "/api/room":  # any box that is on knows the whole room
            return next((box for box in self._boxes if box.running.value), self._boxes[0])
        number = box_asked_for(request, [box.name for box in self._boxes])
        if number is None:
            raise web.HTTPNotFound(text=language_of(request)(refusals.NO_SUCH_BOX))
        return self._boxes[number]


async def _hang_up_at_off(request: web.Request, box: SimulatedBox, running: Box) -> None:
    """As a real box would, so that a live page says that it is stale, and tries again."""
    async for now_running, _ in box.running.follow():
        if now_running is not running and request.transport:
            request.transport.abort()
