"""Serves `/room`, which shows every linked box on one page."""

import json
from collections.abc import AsyncGenerator

from aiohttp import web

from shutbox.wording import faults
from shutbox.wording.faults import LinkProblem
from shutbox.wording.words import Words
from shutbox_firmware.features.room.contents import Contents
from shutbox_firmware.web import sockets
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.language import language_of
from shutbox_firmware.web.latest import Latest
from shutbox_firmware.web.live_routes import BEAT_SECONDS
from shutbox_firmware.web.navigation import Page

_NO_BOXES = '"boxes":[],"cards":[],"matches":[],"lessons":[]'


PAGES = [
    Page("room", "common.room", place=8, is_listed=lambda site: site.is_linked, is_of_one_box=False)
]


def routes(context: Context) -> list[web.RouteDef]:
    room, streams, pin = context.room, context.streams, context.pin

    def now() -> tuple[object, ...]:
        return (room.boxes, room.unconfirmed, room.progress, room.trouble) if room else ()

    changes, contents = Latest(now()), None
    if room:
        contents = {with_pupils: Contents(room, with_pupils) for with_pupils in (False, True)}
        room.watchers.append(lambda: changes.set(now()))

    def text(say: Words, with_pupils: bool) -> str:
        name, wrong = (room.room, room.trouble) if room else ("", LinkProblem(faults.NOT_SET_UP))
        trouble = wrong.said(say) if wrong else ""
        unconfirmed = sorted(room.unconfirmed) if room else []
        heading = json.dumps({"room": name, "trouble": trouble, "unconfirmed": unconfirmed})[1:-1]
        return f"{{{heading},{contents[with_pupils].text() if contents else _NO_BOXES}}}"

    async def texts(request: web.Request, with_pupils: bool) -> AsyncGenerator[str]:
        async for _ in changes.follow(BEAT_SECONDS):
            yield text(language_of(request), with_pupils)

    async def stream(request: web.Request) -> web.StreamResponse:
        send = streams.send_by_socket if sockets.is_requested(request) else streams.send_events
        return await send(request, texts(request, with_pupils=pin.is_given_in(request)))

    return [web.get("/api/room", stream, allow_head=False)]
