"""`/room`: every linked box on one page."""

import json
from collections.abc import AsyncGenerator
from functools import lru_cache
from typing import TYPE_CHECKING

from aiohttp import web

from shutbox.wording import faults
from shutbox.wording.faults import Trouble
from shutbox.wording.words import Words
from shutbox_firmware import codec
from shutbox_firmware.web import sockets
from shutbox_firmware.web.language import language_of
from shutbox_firmware.web.latest import Latest
from shutbox_firmware.web.live_routes import BEAT_SECONDS
from shutbox_firmware.web.pin_guard import PinGuard
from shutbox_firmware.web.streams import Streams

if TYPE_CHECKING:
    from shutbox_firmware.link.room import Room

_box_as_json = lru_cache(maxsize=128)(codec.dumps)  # a lid changes one box of forty


def routes(room: "Room | None", streams: Streams, pin: PinGuard) -> list[web.RouteDef]:
    def now() -> tuple[object, ...]:
        return (room.boxes, room.unconfirmed, room.trouble) if room else ()

    changes = Latest(now())
    if room:
        room.watchers.append(lambda: changes.set(now()))

    def text(say: Words) -> str:
        name, wrong = (room.room, room.trouble) if room else ("", Trouble(faults.NOT_SET_UP))
        trouble = wrong.said(say) if wrong else ""
        boxes = sorted(room.boxes.items()) if room else []
        listed = ",".join(f"[{json.dumps(box)},{_box_as_json(known)}]" for box, known in boxes)
        unconfirmed = sorted(room.unconfirmed) if room else []
        heading = json.dumps({"room": name, "trouble": trouble, "unconfirmed": unconfirmed})[1:-1]
        return f'{{{heading},"boxes":[{listed}]}}'

    async def texts(request: web.Request) -> AsyncGenerator[str]:
        async for _ in changes.follow(BEAT_SECONDS):
            yield text(language_of(request))

    async def stream(request: web.Request) -> web.StreamResponse:
        send = streams.send_by_socket if sockets.is_asked_for(request) else streams.send_events
        return await send(request, texts(request))

    return [web.get("/api/room", stream, allow_head=False)]
