"""The box as it is now: the status, and the board for a wall."""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from aiohttp import web

from shutbox.play.game import Game
from shutbox.referee.public_view import public_view, without_verdict
from shutbox.referee.view import View
from shutbox.wording.pages import refusals
from shutbox.wording.status import status_of
from shutbox.wording.words import Words
from shutbox_firmware.port import Shown
from shutbox_firmware.store import records
from shutbox_firmware.store.rule_sets import RuleSet
from shutbox_firmware.web import sockets
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.board import board_of
from shutbox_firmware.web.guard import Handler
from shutbox_firmware.web.join_code import join_code
from shutbox_firmware.web.pin_guard import PinGuard
from shutbox_firmware.web.streams import Streams
from shutbox_firmware.web.visitor import Visitor

MOST_STREAMS, MOST_STREAMS_EACH = 128, 8
BEAT_SECONDS = 5.0
Censor = Callable[[Shown], View]  # It takes out what a client may not see.


def new_streams() -> Streams:
    return Streams(refusals.TOO_MANY_LIVE_PAGES, MOST_STREAMS, MOST_STREAMS_EACH)


async def _beats() -> AsyncGenerator[str]:
    while True:
        await asyncio.sleep(BEAT_SECONDS)
        yield ""


async def _calls(box: AsyncPort, censor: Censor) -> AsyncGenerator[str]:
    """For a page that is the caller, whether or not the box has a voice of its own."""
    from shutbox.wording.calls import Caller  # most pages are silent

    caller, before = Caller(), None
    async with aclosing(box.every_view()) as views:
        async for each in views:
            view = censor(each)
            for call in caller.calls_for(before, view, box.say):
                yield json.dumps({"call": call._asdict()})
            before = view


def changes_route(box: AsyncPort, streams: Streams) -> web.RouteDef:
    async def changes(request: web.Request) -> web.StreamResponse:
        return await streams.send_by_socket(request, _beats(), box.changes.notices())

    return web.get("/api/changes", changes, allow_head=False)


def routes(box: AsyncPort, pin: PinGuard, streams: Streams, link_name: str) -> list[web.RouteDef]:
    def whole(shown: Shown) -> View:
        return shown.view

    def with_names(shown: Shown) -> View:
        return without_verdict(shown.view)

    def public(shown: Shown) -> View:
        return public_view(shown.view, shown.game, link_name)

    def events(
        describe: Callable[[View, Game, Words], object],
        language: Callable[[], Words],
        with_the_pin: Censor,
        beat_is_data: bool,
    ) -> Handler:
        made: dict[tuple[Words, Censor], tuple[Shown, str]] = {}  # Clients share these texts.

        def text_of(shown: Shown, censor: Censor) -> str:
            key = say, _ = language(), censor
            if key not in made or made[key][0] is not shown:
                made[key] = shown, json.dumps(describe(censor(shown), shown.game, say))
            return made[key][1]

        async def texts(censor: Censor) -> AsyncGenerator[str]:
            last = None
            async for shown, fresh in box.shown.follow(BEAT_SECONDS):
                if text_of(shown, censor) != last or (beat_is_data and not fresh):
                    yield (last := text_of(shown, censor))
                elif not fresh:
                    yield ""

        async def stream(request: web.Request) -> web.StreamResponse:
            censor = with_the_pin if pin.is_given_in(request) else public
            if not sockets.is_asked_for(request):
                return await streams.send_events(request, texts(censor))
            voice = [_calls(box, censor)] if "voice" in request.query else []
            notices = box.changes.notices()
            return await streams.send_by_socket(request, texts(censor), notices, *voice)

        return stream

    async def status(request: web.Request) -> web.Response:
        censor = whole if pin.is_given_in(request) else public
        return web.json_response(status_of(censor(box.shown.value), box.own_words))

    async def tonight(request: web.Request) -> web.Response:
        rule_set = RuleSet(box.view.rules, box.view.classroom)
        visitor = Visitor(box, pin, request)
        return web.json_response(await visitor.recall(records.tonights_best, rule_set))

    async def join(request: web.Request) -> web.Response:
        return join_code(request, box.view.address)

    def board(view: View, game: Game, say: Words) -> object:
        return board_of(view, game, link_name, say)

    statuses = events(
        lambda view, _, say: status_of(view, say), lambda: box.own_words, whole, beat_is_data=False
    )
    # A page cannot see a comment, and must know when it is stale.
    boards = events(board, lambda: box.say, with_names, beat_is_data=True)
    return [
        web.get("/api/status", status),
        web.get("/api/events", statuses, allow_head=False),
        web.get("/api/board", boards, allow_head=False),
        changes_route(box, streams),
        web.get("/api/tonight", tonight),
        web.get("/api/join.svg", join),
    ]
