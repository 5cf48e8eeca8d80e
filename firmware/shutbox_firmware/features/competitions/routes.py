"""What `/league` and the board ask about competitions."""

import logging
from collections.abc import Callable, Hashable
from sqlite3 import Connection
from typing import TypeVar

from aiohttp import web

from shutbox.wording.rules import game_and_length
from shutbox_firmware import codec
from shutbox_firmware.features.competitions import admin, answers, sheets, words
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.guard import body_of
from shutbox_firmware.web.hub import note_about_the_hub
from shutbox_firmware.web.navigation import Page
from shutbox_firmware.web.questions import check_agreed, question
from shutbox_firmware.web.visitor import Visitor

log = logging.getLogger(__name__)
T = TypeVar("T")


PAGES = [Page("league", "league.heading", place=4, is_the_hubs=True)]


def routes(context: Context) -> list[web.RouteDef]:
    box, pin, room = context.box, context.pin, context.room
    online = frozenset(room.online)

    def note_boxes_coming_and_going() -> None:
        nonlocal online
        before, online = online, frozenset(room.online)
        if online != before:
            box.changes.announce()

    room.watchers.append(note_boxes_coming_and_going)

    async def with_names(request: web.Request, query: Callable[..., T], *arguments: Hashable) -> T:
        """Entrants are public, since they are called by name, except pupils in class mode."""
        if box.game.options.mode == "class":
            return await Visitor(box, pin, request).recall(query, *arguments)
        return await box.recall(query, *arguments)

    async def index(request: web.Request) -> web.Response:
        rules = game_and_length(box.game.rules, box.say)
        note = note_about_the_hub(room, box.say)
        about = {"rules": rules, "hub": note and note.text}
        return web.json_response(await box.recall(answers.index) | about)

    async def night(request: web.Request) -> web.Response:
        asked = request.query.get("id", ""), "brief" in request.query
        return web.json_response(await with_names(request, answers.night, *asked, online, box.say))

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
        await body_of(request)  # which checks that it is JSON, and comes in time
        return codec.build(kind, await request.json())

    async def start(request: web.Request) -> web.Response:
        asked = await asked_for(admin.Start, request)
        id_ = await box.edit(lambda db: admin.start(db, asked, box.game.rules, box.say))
        log.info("A competition was started from %s", request.remote)
        return web.json_response({"id": id_})

    async def change(request: web.Request) -> web.Response:
        asked = await asked_for(admin.Change, request)

        def make(db: Connection) -> None:
            check_agreed(request, answers.consequences(db, asked, box.say))
            admin.change(db, asked, box.say)

        await box.edit(make)
        log.info("A competition was changed (%s) from %s", asked.do, request.remote)
        return web.json_response({"id": asked.night})

    async def preview(request: web.Request) -> web.Response:
        asked = await asked_for(admin.Change, request)
        return question(await box.read(answers.consequences, asked, box.say))

    return [
        web.get("/api/league", index),
        web.get("/api/league/night", night),
        web.get("/api/league/season", season),
        web.get("/league/results.csv", sheet),
        web.get("/league/table.csv", sheet),
        web.post("/api/league/start", context.at_the_hub(start)),
        web.post("/api/league/preview", context.at_the_hub(preview)),
        web.post("/api/league/change", context.at_the_hub(change)),
    ]
