"""Gives head starts for the next match. Whoever may sit down may give one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from aiohttp import web

from shutbox.play import head_starts
from shutbox.wording.refusals import REFUSALS
from shutbox_firmware.errors import BoxError
from shutbox_firmware.features.players import handicaps
from shutbox_firmware.features.players import seat_words as words
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.guard import body_of
from shutbox_firmware.web.pin_guard import PinGuard
from shutbox_firmware.web.visitor import Visitor


def routes(
    box: AsyncPort, pin: PinGuard, check_that_they_may: Callable[[web.Request], None]
) -> list[web.RouteDef]:
    async def listed(request: web.Request) -> web.Response:
        match, suggested = box.game.next_match(), dict[str, int]()
        if reason := head_starts.why_there_can_be_none(box.game):
            return web.json_response({"players": [], "why_not": box.say(REFUSALS[reason])})
        visitor = Visitor(box, pin, request)
        hidden = visitor.hidden_in(box.game)
        with suppress(BoxError):  # A head start can still be chosen by hand.
            suggested = await visitor.recall(handicaps.suggested, match)
        players = [
            {"name": seat.name, "points": -seat.start, "suggested": suggested.get(seat.name)}
            for seat in match.people
            if seat.name not in hidden
        ]
        return web.json_response({"players": players, "why_not": ""})

    async def give(request: web.Request) -> web.Response:
        name, points = await body_of(request, name=str, points=int)
        check_that_they_may(request)
        if not 0 <= points <= head_starts.MOST_POINTS:
            raise ValueError(box.say(words.BAD_HEAD_START, most=head_starts.MOST_POINTS))
        await box.change(partial(head_starts.given, name=name, points=points))
        return await listed(request)

    return [web.get("/api/head-starts", listed), web.post("/api/head-starts", give)]
