"""The box as it is now: the status, and the board for a wall."""

import json
from collections.abc import AsyncGenerator, Callable
from typing import Any

from aiohttp import web

from shutbox.referee.view import View
from shutbox.wording.in_play import round_title
from shutbox.wording.phrases import described, plain
from shutbox.wording.scenes import scene_for
from shutbox_firmware.runtime.service import status_of
from shutbox_firmware.store import history, records
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.guard import Handler
from shutbox_firmware.web.latest import Latest
from shutbox_firmware.web.streams import Streams

MOST_STREAMS, MOST_STREAMS_EACH = 128, 8
BEAT_SECONDS = 5.0


def board_of(view: View) -> dict[str, Any]:
    """It says only what the panel says, so it can give away no more than the panel does."""
    scene, status = scene_for(view), view.status()
    for shown, player in zip(status["players"], view.standings.players, strict=True):
        last_open = view.rules.lids if player.last_open is None else player.last_open
        shown |= {"joined": player.joined, "last_open": sorted(last_open)}
    return status | {
        "game": described(view.rules),
        "round_title": round_title(view),
        "tiles": view.rules.tiles,
        "has_chips": view.rules.chips != "off",
        "numerals": scene.numerals,
        "tumbling": scene.tumbling,
        "title": plain(scene.title),
        "prompt": scene.prompt(),
        "footer": plain(scene.footer),
    }


def new_streams() -> Streams:
    return Streams("live pages", MOST_STREAMS, MOST_STREAMS_EACH)


def routes(views: Latest[View], box: AsyncPort, streams: Streams) -> list[web.RouteDef]:
    def events(describe: Callable[[View], object], beat_is_data: bool) -> Handler:
        made: tuple[View | None, bytes] = None, b""

        def event(view: View) -> bytes:
            nonlocal made  # one text serves every client
            if made[0] is not view:
                made = view, f"data: {json.dumps(describe(view))}\n\n".encode()
            return made[1]

        async def chunks() -> AsyncGenerator[bytes]:
            last = None
            async for view, fresh in views.follow(BEAT_SECONDS):
                if event(view) != last or (beat_is_data and not fresh):
                    yield (last := event(view))
                elif not fresh:
                    yield b": still here\n\n"

        async def stream(request: web.Request) -> web.StreamResponse:
            return await streams.send(request, chunks(), {"Content-Type": "text/event-stream"})

        return stream

    async def status(request: web.Request) -> web.Response:
        return web.json_response(status_of(views.value))

    async def tonight(request: web.Request) -> web.Response:
        game = box.game
        title = history.title_of(game.next_match() if game.stage == "lobby" else game.match)
        return web.json_response(await box.recall(records.tonights_best, title))

    return [
        web.get("/api/status", status),
        web.get("/api/events", events(status_of, beat_is_data=False), allow_head=False),
        # A page cannot see a comment, and must know when it is stale.
        web.get("/api/board", events(board_of, beat_is_data=True), allow_head=False),
        web.get("/api/tonight", tonight),
    ]
