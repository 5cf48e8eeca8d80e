"""What `/league` and the board ask about competitions."""

import logging
from collections.abc import Callable, Hashable
from sqlite3 import Connection
from typing import TypeVar

from aiohttp import web

from shutbox.wording.rules import game_and_length
from shutbox_firmware import codec
from shutbox_firmware.features.competitions import admin, answers, night_store, sheets, words
from shutbox_firmware.features.competitions.scheduler import online_in
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.guard import body_of
from shutbox_firmware.web.navigation import Page
from shutbox_firmware.web.questions import check_agreed, question
from shutbox_firmware.web.visitor import Visitor

log = logging.getLogger(__name__)
T = TypeVar("T")


PAGES = [Page("league", "league.heading", place=4)]


def routes(context: Context) -> list[web.RouteDef]:
    box, pin, room = context.box, context.pin, context.room
    online = online_in(room)

    def note_boxes_coming_and_going() -> None:
        nonlocal online
        before, online = online, online_in(room)
        if online != before:
            box.changes.announce()

    if room:
        room.watchers.append(note_boxes_coming_and_going)

    def boxes() -> night_store.Room:
        return night_store.Room(context.link_name, online_in(room))

    async def with_names(request: web.Request, query: Callable[..., T], *arguments: Hashable) -> T:
        """Entrants are public, since they are called by name, except pupils in class mode."""
        if box.game.options.mode == "class":
            return await Visitor(box, pin, request).recall(query, *arguments)
        return await box.recall(query, *arguments)

    async def index(request: web.Request) -> web.Response:
        rules = game_and_length(box.game.rules, box.say)
        return web.json_response(await box.recall(answers.index) | {"rules": rules})

    async def night(request: web.Request) -> web.Response:
        asked = request.query.get("id", ""), "brief" in request.query
        return web.json_response(await with_names(request, answers.night, *asked, boxes(), box.say))

    async def season(request: web.Request) -> web.Response:
        name = request.query.get("name", "")
        return web.json_response(await with_names(request, answers.season, name))

    async def sheet(request: web.Request) -> web.Response:
        name, query = request.path.rpartition("/")[2], request.query
        make: Callable[[Connection, str, bool], bytes | None]
        if name == "results.csv":
            make, of = sheets.results, query.get("night", "")
        elif "night" in query:
            make, of = sheets.night_table, query["night"]
        else:
            make, of = sheets.season_table, query.get("season", "")
        if not (body := await with_names(request, make, of, "semicolons" in query)):
            raise web.HTTPNotFound(text=box.say(words.NO_SUCH_NIGHT))
        headers = {"Content-Disposition": f'attachment; filename="{name}"'}
        return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=headers)

    async def asked_for(kind: type[T], request: web.Request) -> T:
        pin.check(request)
        await body_of(request)  # which checks that it is JSON, and comes in time
        return codec.build(kind, await request.json())

    async def start(request: web.Request) -> web.Response:
        asked = await asked_for(admin.Start, request)
        id_ = await box.edit(lambda db: admin.start(db, asked, box.game.rules, boxes(), box.say))
        log.info("A competition was started from %s", request.remote)
        return web.json_response({"id": id_})

    async def change(request: web.Request) -> web.Response:
        asked = await asked_for(admin.Change, request)

        def make(db: Connection) -> None:
            check_agreed(request, answers.consequences(db, asked, boxes(), box.say))
            admin.change(db, asked, boxes(), box.say)

        await box.edit(make)
        log.info("A competition was changed (%s) from %s", asked.do, request.remote)
        return web.json_response({"id": asked.night})

    async def preview(request: web.Request) -> web.Response:
        asked = await asked_for(admin.Change, request)
        return question(await box.read(answers.consequences, asked, boxes(), box.say))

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
