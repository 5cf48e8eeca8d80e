"""Serves `/room`, which shows every linked box on one page."""

import json
from collections.abc import AsyncGenerator

from aiohttp import web

from shutbox.wording import faults
from shutbox.wording.faults import LinkProblem
from shutbox.wording.words import Words
from shutbox_firmware.features.room.contents import contents_of
from shutbox_firmware.web import sockets
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.language import language_of
from shutbox_firmware.web.latest import Latest
from shutbox_firmware.web.live_routes import BEAT_SECONDS
from shutbox_firmware.web.navigation import Page

PAGES = [
    Page("room", "common.room", place=8, is_listed=lambda site: site.is_linked, is_of_one_box=False)
]


def routes(context: Context) -> list[web.RouteDef]:
    room, streams, pin = context.room, context.streams, context.pin

    changes = Latest((room.boxes, room.cards, room.trouble))
    room.watchers.append(lambda: changes.set((room.boxes, room.cards, room.trouble)))

    def text(say: Words, with_pupils: bool) -> str:
        wrong = room.trouble if room.name else LinkProblem(faults.NOT_SET_UP)
        heading = json.dumps({"room": room.name, "trouble": wrong.said(say) if wrong else ""})
        return f"{{{heading[1:-1]},{contents_of(room, with_pupils)}}}"

    async def texts(request: web.Request, with_pupils: bool) -> AsyncGenerator[str]:
        async for _ in changes.follow(BEAT_SECONDS):
            yield text(language_of(request), with_pupils)

    async def stream(request: web.Request) -> web.StreamResponse:
        send = streams.send_by_socket if sockets.is_requested(request) else streams.send_events
        return await send(request, texts(request, with_pupils=pin.is_given_in(request)))

    return [web.get("/api/room", stream, allow_head=False)]
