"""Which of the simulator's boxes answers a page."""

import asyncio
from collections.abc import Callable, Sequence

from aiohttp import web

from shutbox_firmware import features
from shutbox_firmware.assemble import Box
from shutbox_firmware.simulator.box import SimulatedBox
from shutbox_firmware.web import live_routes, refusals
from shutbox_firmware.web.app import box_routes
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.language import language_of
from shutbox_firmware.web.navigation import box_asked_for
from shutbox_firmware.web.pin_guard import PinGuard

# How the paths start that are about all the boxes, so that any box can answer them.
_OF_THE_WHOLE_ROOM = ("/api/room", "/api/class", "/tries.csv")
_OF_THE_ROSTER = ("/api/players",)


class Switchboard:
    """Puts each request through to the box that its `?box=` names, for as long as that is on."""

    def __init__(
        self,
        boxes: Sequence[SimulatedBox],
        pin: PinGuard,
        check_a_change: Callable[[web.Request, SimulatedBox], None] = lambda *_: None,
    ) -> None:
        self._boxes, self._pin, self._check_a_change = boxes, pin, check_a_change
        self._streams = live_routes.new_streams()
        self._made: dict[SimulatedBox, tuple[Box, list[web.RouteDef]]] = {}

    def routes(self) -> list[web.RouteDef]:
        first = self._boxes[0]
        assert first.running.value
        alike = self._routes_of(first, first.running.value)  # every box has these, in this order
        return [self._to_any_box(route, place) for place, route in enumerate(alike)]

    def _routes_of(self, box: SimulatedBox, running: Box) -> list[web.RouteDef]:
        """The first box's are made at the start, and any other's when it is first asked.

        They are made again each time that it is switched on.
        """
        if box not in self._made or self._made[box][0] is not running:
            context = Context(AsyncPort(running.service), self._pin, running.member, self._streams)
            self._made[box] = running, box_routes(context, features.modules("routes"))
        return self._made[box][1]

    def _to_any_box(self, route: web.RouteDef, place: int) -> web.RouteDef:
        async def put_through(request: web.Request) -> web.StreamResponse:
            box = self._box_for(request)
            if request.method not in ("GET", "HEAD"):
                self._check_a_change(request, box)
            if not (running := box.running.value):
                raise web.HTTPServiceUnavailable(text=language_of(request)(refusals.SWITCHED_OFF))
            if box.link and request.path.startswith(_OF_THE_WHOLE_ROOM):
                box.link.show_the_room()
            watching = asyncio.create_task(_hang_up_at_off(request, box, running))
            try:
                return await self._routes_of(box, running)[place].handler(request)
            finally:
                watching.cancel()

        return web.route(route.method, route.path, put_through, **route.kwargs)

    def _box_for(self, request: web.Request) -> SimulatedBox:
        any_will_do = request.path.startswith(_OF_THE_WHOLE_ROOM + _OF_THE_ROSTER)
        if request.path == "/api/room" or (any_will_do and not request.query.get("box")):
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
