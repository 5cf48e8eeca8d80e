"""The box as it is now: its status, and news of each change."""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from aiohttp import web

from shutbox.play.game import Game
from shutbox.referee.public_view import public_view
from shutbox.referee.view import View
from shutbox.wording.calls import Caller
from shutbox.wording.status import status_of
from shutbox.wording.words import Words
from shutbox_firmware.port import Shown
from shutbox_firmware.web import refusals, sockets
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.guard import Handler
from shutbox_firmware.web.streams import Streams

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
    caller, before = Caller(), None
    async with aclosing(box.every_view()) as views:
        async for each in views:
            view = censor(each)
            for call in caller.calls_for(before, view, box.say):
                yield json.dumps({"call": vars(call)})
            before = view


def changes_route(box: AsyncPort, streams: Streams) -> web.RouteDef:
    async def changes(request: web.Request) -> web.StreamResponse:
        return await streams.send_by_socket(request, _beats(), box.changes.notices())

    return web.get("/api/changes", changes, allow_head=False)


def _public(context: Context) -> Censor:
    return lambda shown: public_view(shown.view, shown.game, context.link_name)


def view_stream(
    context: Context,
    describe: Callable[[View, Game, Words], object],
    language: Callable[[], Words],
    with_the_pin: Censor,
    beat_is_data: bool,
) -> Handler:
    """Return a handler that describes each new view, as server-sent events or on a WebSocket."""
    box, streams, public = context.box, context.streams, _public(context)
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
        censor = with_the_pin if context.pin.is_given_in(request) else public
        if not sockets.is_asked_for(request):
            return await streams.send_events(request, texts(censor))
        voice = [_calls(box, censor)] if "voice" in request.query else []
        return await streams.send_by_socket(request, texts(censor), box.changes.notices(), *voice)

    return stream


def routes(context: Context) -> list[web.RouteDef]:
    box = context.box

    async def status(request: web.Request) -> web.Response:
        shown = box.shown.value
        view = shown.view if context.pin.is_given_in(request) else _public(context)(shown)
        return web.json_response(status_of(view, box.own_words))

    statuses = view_stream(
        context,
        lambda view, _, say: status_of(view, say),
        language=lambda: box.own_words,
        with_the_pin=lambda shown: shown.view,
        beat_is_data=False,
    )
    return [
        web.get("/api/status", status),
        web.get("/api/events", statuses, allow_head=False),
        changes_route(box, context.streams),
    ]
