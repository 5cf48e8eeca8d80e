"""What `/league` and the board ask about competitions. Their code is loaded on first use."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from sqlite3 import Connection
from typing import TYPE_CHECKING, TypeVar

from aiohttp import web

from shutbox.wording.pages import league
from shutbox.wording.rules import game_and_length
from shutbox_firmware import codec
from shutbox_firmware.competitions import marks
from shutbox_firmware.competitions.steward import online_in
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.guard import body_of
from shutbox_firmware.web.pin_guard import PinGuard
from shutbox_firmware.web.visitor import Visitor

if TYPE_CHECKING:
    from shutbox_firmware.competitions import shelf
    from shutbox_firmware.link.room import Room

log = logging.getLogger(__name__)
T = TypeVar("T")


def routes(box: AsyncPort, pin: PinGuard, room: "Room | None") -> list[web.RouteDef]:
    online = online_in(room)

    def note_boxes_coming_and_going() -> None:
        nonlocal online
        before, online = online, online_in(room)
        if online != before:
            box.changes.announce()

    if room:
        room.watchers.append(note_boxes_coming_and_going)

    def boxes() -> "shelf.Room":
        from shutbox_firmware.competitions import shelf

        return shelf.Room(getattr(room, "here", ""), online_in(room))

    async def with_names(request: web.Request, query: Callable[..., T], *arguments: Hashable) -> T:
        """Entrants are public, since they are called by name, except pupils in class mode."""
        if box.game.options.mode == "class":
            return await Visitor(box, pin, request).recall(query, *arguments)
        return await box.recall(query, *arguments)

    async def index(request: web.Request) -> web.Response:
        from shutbox_firmware.competitions import answers

        rules = game_and_length(box.game.rules, box.say)
        return web.json_response(await box.recall(answers.index) | {"rules": rules})

    async def night(request: web.Request) -> web.Response:
        if not await box.recall(marks.has_any):  # every board asks
            return web.json_response({"night": None})
        from shutbox_firmware.competitions import answers

        asked = request.query.get("id", ""), "brief" in request.query
        return web.json_response(await with_names(request, answers.night, *asked, boxes(), box.say))

    async def season(request: web.Request) -> web.Response:
        from shutbox_firmware.competitions import answers

        name = request.query.get("name", "")
        return web.json_response(await with_names(request, answers.season, name))

    async def sheet(request: web.Request) -> web.Response:
        from shutbox_firmware.competitions import sheets

        name, query = request.path.rpartition("/")[2], request.query
        make: Callable[[Connection, str, bool], bytes | None]
        if name == "results.csv":
            make, of = sheets.results, query.get("night", "")
        elif "night" in query:
            make, of = sheets.night_table, query["night"]
        else:
            make, of = sheets.season_table, query.get("season", "")
        if not (body := await with_names(request, make, of, "semicolons" in query)):
            raise web.HTTPNotFound(text=box.say(league.NO_SUCH_NIGHT))
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=headers)

    async def asked_for(kind: type[T], request: web.Request) -> T:
        pin.check(request)
        await body_of(request)  # which checks that it is JSON, and comes in time
        return codec.build(kind, await request.json())

    async def unless_refused(job: Awaitable[T]) -> T:
        from shutbox.competition.model import Refused

        try:
            return await job
        except Refused as refused:
            raise web.HTTPBadRequest(text=box.say(league.REFUSALS[refused.reason])) from None

    async def start(request: web.Request) -> web.Response:
        from shutbox_firmware.competitions import landlord

        asked = await asked_for(landlord.Start, request)
        id_ = await unless_refused(
            box.edit(lambda db: landlord.start(db, asked, box.game.rules, boxes(), box.say))
        )
        log.info("A competition was started from %s", request.remote)
        return web.json_response({"id": id_})

    async def change(request: web.Request) -> web.Response:
        from shutbox_firmware.competitions import landlord

        asked = await asked_for(landlord.Change, request)
        await unless_refused(box.edit(lambda db: landlord.change(db, asked, boxes(), box.say)))
        log.info("A competition was changed (%s) from %s", asked.do, request.remote)
        return web.json_response({"id": asked.night})

    async def preview(request: web.Request) -> web.Response:
        from shutbox_firmware.competitions import answers, landlord

        asked = await asked_for(landlord.Change, request)
        found = await unless_refused(box.read(answers.consequences, asked, boxes(), box.say))
        return web.json_response({"consequences": found})

    return [
        web.get("/api/league", index),
        web.get("/api/league/night", night),
        web.get("/api/league/season", season),
        web.get("/league/results.csv", sheet),
        web.get("/league/table.csv", sheet),
        web.post("/api/league/start", start),
        web.post("/api/league/preview", preview),
        web.post("/api/league/change", change),
    ]
