"""Serves the box's present status, and news of each change."""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing

from aiohttp import web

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
ViewFilter = Callable[[Shown], View]  # A filter removes what a client may not see.


def new_streams() -> Streams:
    return Streams(refusals.TOO_MANY_LIVE_PAGES, MOST_STREAMS, MOST_STREAMS_EACH)


async def _heartbeats() -> AsyncGenerator[str]:
    while True:
        await asyncio.sleep(BEAT_SECONDS)
        yield ""


async def _calls(box: AsyncPort, view_filter: ViewFilter) -> AsyncGenerator[str]:
    """Yield the calls for a page to speak, whether or not the box has a voice of its own."""
    caller, before = Caller(), None
    async with aclosing(box.every_view()) as views:
        async for each in views:
            view = view_filter(each)
            for call in caller.calls_for(before, view, box.say):
                yield json.dumps({"call": vars(call)})
            before = view


def changes_route(box: AsyncPort, streams: Streams) -> web.RouteDef:
    async def changes(request: web.Request) -> web.StreamResponse:
        return await streams.send_by_socket(request, _heartbeats(), box.changes.notices())

    return web.get("/api/changes", changes, allow_head=False)


def _public(context: Context) -> ViewFilter:
    return lambda shown: shown.public_view(context.room.here)


def view_stream(
    context: Context,
    describe: Callable[[View, Shown, Words], object],
    language: Callable[[], Words],
    with_the_pin: ViewFilter,
    repeat_as_heartbeat: bool,
) -> Handler:
    """Return a handler that describes each new view, as server-sent events or on a WebSocket."""
    box, streams, public = context.box, context.streams, _public(context)
    cached: dict[tuple[Words, ViewFilter], tuple[Shown, str]] = {}  # Clients share these texts.

    def text_of(shown: Shown, view_filter: ViewFilter) -> str:
        key = say, _ = language(), view_filter
        if key not in cached or cached[key][0] is not shown:
            cached[key] = shown, json.dumps(describe(view_filter(shown), shown, say))
        return cached[key][1]

    async def texts(view_filter: ViewFilter) -> AsyncGenerator[str]:
        last = None
        async for shown, fresh in box.shown.follow(BEAT_SECONDS):
            if text_of(shown, view_filter) != last or (repeat_as_heartbeat and not fresh):
                yield (last := text_of(shown, view_filter))
            elif not fresh:
                yield ""

    async def stream(request: web.Request) -> web.StreamResponse:
        view_filter = with_the_pin if context.pin.is_given_in(request) else public
        if not sockets.is_requested(request):
            return await streams.send_events(request, texts(view_filter))
        voice = [_calls(box, view_filter)] if "voice" in request.query else []
        return await streams.send_by_socket(
            request, texts(view_filter), box.changes.notices(), *voice
        )

    return stream


def pin_route(context: Context) -> web.RouteDef:
    async def accept(request: web.Request) -> web.Response:
        return web.json_response({})

    return web.get("/api/pin", context.pin.locked(accept))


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
        repeat_as_heartbeat=False,
    )
    return [
        pin_route(context),
        web.get("/api/status", status),
        web.get("/api/events", statuses, allow_head=False),
        changes_route(box, context.streams),
    ]
