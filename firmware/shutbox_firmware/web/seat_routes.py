"""Guests put names to seats. It is the one thing that they can change."""

import logging
import time
from collections import deque

from aiohttp import web

from shutbox.play import naming
from shutbox.play.lineup import Guest
from shutbox.play.options import MAX_NAME_LENGTH, unnamed
from shutbox.play.refusal import Refusal
from shutbox.wording.pages import refusals
from shutbox.wording.refusals import REFUSALS
from shutbox_firmware.store import records
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.guard import body_of
from shutbox_firmware.web.pin_guard import PinGuard

log = logging.getLogger(__name__)
MOST_A_MINUTE = 60  # each is a write to the SD card


def routes(box: AsyncPort, pin: PinGuard) -> list[web.RouteDef]:
    recent: deque[float] = deque(maxlen=MOST_A_MINUTE)

    def for_the_next_match() -> bool:
        """Whoever finds a finished match, or one that was left, must not inherit its scores."""
        return not box.game.under_way or bool(box.game.match.link) or box.views.value.phase == "ask"

    async def seats(request: web.Request) -> web.Response:
        game = box.game
        names = naming.seat_names(game, for_the_next_match())
        return web.json_response(
            {
                "seats": ["" if name == unnamed(n) else name for n, name in enumerate(names, 1)],
                "playing": game.rules.players if for_the_next_match() else len(names),
                "naming": game.options.naming,
                "longest": MAX_NAME_LENGTH,
            }
        )

    async def regulars(request: web.Request) -> web.Response:
        return web.json_response(await box.recall(records.regulars))

    async def name_a_seat(request: web.Request) -> web.Response:
        seat, name = await body_of(request, seat=int, name=str)
        if "X-Pin" in request.headers:
            pin.check(request)
        elif not box.game.options.naming:
            raise web.HTTPForbidden(text=box.say(refusals.NAMING_IS_OFF))
        elif not for_the_next_match() and naming.has_scores_under_a_name(box.game, seat):
            raise web.HTTPForbidden(text=box.say(refusals.SEAT_HAS_SCORES))
        if len(recent) == MOST_A_MINUTE and time.monotonic() - recent[0] < 60:
            raise web.HTTPTooManyRequests(text=box.say(refusals.TOO_MANY_NAMES))
        recent.append(time.monotonic())
        try:
            await box.change(
                lambda game: naming.named(game, seat, Guest(name), for_the_next_match())
            )
        except Refusal as refusal:
            raise web.HTTPBadRequest(text=box.say(REFUSALS[refusal.reason])) from None
        log.info(
            "Seat %d was named from %s", seat, request.remote
        )  # no name: logs cannot be erased
        return await seats(request)

    return [
        web.get("/api/seats", seats),
        web.post("/api/seats", name_a_seat),
        web.get("/api/regulars", regulars),
    ]
