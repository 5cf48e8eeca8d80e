"""The box as it is now: the status, and the board for a wall."""

import asyncio
import json
from collections.abc import AsyncGenerator, Callable
from typing import Any

from aiohttp import web

from shutbox.referee.view import View
from shutbox.wording.pages import refusals
from shutbox.wording.phrases import plain
from shutbox.wording.rules import described
from shutbox.wording.scenes import scene_for
from shutbox.wording.scenes.parts import round_title
from shutbox.wording.status import status_of
from shutbox.wording.words import Words
from shutbox_firmware.store import records
from shutbox_firmware.store.rule_sets import RuleSet
from shutbox_firmware.web import sockets
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.guard import Handler
from shutbox_firmware.web.streams import Streams

MOST_STREAMS, MOST_STREAMS_EACH = 128, 8
BEAT_SECONDS = 5.0


def board_of(view: View, say: Words) -> dict[str, Any]:
    """It says only what the panel says, so it can give away no more than the panel does."""
    scene, status = scene_for(view, say), status_of(view, say)
    del status["text"]
    for shown, player in zip(status["players"], view.standings.players, strict=True):
        last_open = view.rules.lids if player.last_open is None else player.last_open
        shown |= {"joined": player.joined, "last_open": sorted(last_open)}
    return status | {
        "game": described(view.rules, say),
        "round_title": round_title(view, say),
        "tiles": view.rules.tiles,
        "has_chips": view.rules.chips != "off",
        "numerals": scene.numerals,
        "tumbling": scene.tumbling,
        "mark": view.mark,
        "title": plain(scene.title),
        "prompt": scene.prompt(),
        "footer": plain(scene.footer),
    }


def new_streams() -> Streams:
    return Streams(refusals.TOO_MANY_LIVE_PAGES, MOST_STREAMS, MOST_STREAMS_EACH)


async def _beats() -> AsyncGenerator[str]:
    while True:
        await asyncio.sleep(BEAT_SECONDS)
        yield ""


def routes(box: AsyncPort, streams: Streams) -> list[web.RouteDef]:
    def events(describe: Callable[[View, Words], object], beat_is_data: bool) -> Handler:
        made: tuple[View | None, str] = None, ""

        def text_of(view: View) -> str:
            nonlocal made  # one text serves every client
            if made[0] is not view:
                made = view, json.dumps(describe(view, box.say))
            return made[1]

        async def texts() -> AsyncGenerator[str]:
            last = None
            async for view, fresh in box.views.follow(BEAT_SECONDS):
                if text_of(view) != last or (beat_is_data and not fresh):
                    yield (last := text_of(view))
                elif not fresh:
                    yield ""

        async def stream(request: web.Request) -> web.StreamResponse:
            if sockets.is_asked_for(request):
                return await streams.send_by_socket(request, texts(), box.changes.notices())
            return await streams.send_events(request, texts())

        return stream

    async def changes(request: web.Request) -> web.StreamResponse:
        return await streams.send_by_socket(request, _beats(), box.changes.notices())

    async def status(request: web.Request) -> web.Response:
        return web.json_response(status_of(box.views.value, box.say))

    async def tonight(request: web.Request) -> web.Response:
        game = box.game
        match = game.next_match() if game.stage == "lobby" else game.match
        rule_set = RuleSet(match.rules, match.classroom)
        return web.json_response(await box.recall(records.tonights_best, rule_set))

    return [
        web.get("/api/status", status),
        web.get("/api/events", events(status_of, beat_is_data=False), allow_head=False),
        # A page cannot see a comment, and must know when it is stale.
        web.get("/api/board", events(board_of, beat_is_data=True), allow_head=False),
        web.get("/api/changes", changes, allow_head=False),
        web.get("/api/tonight", tonight),
    ]
