"""Serves the records, a player's page, and the export."""

from collections.abc import AsyncGenerator

from aiohttp import web

from shutbox.rules import check_choice
from shutbox_firmware.features.records import career, export, leaderboard
from shutbox_firmware.features.records import matches as records
from shutbox_firmware.features.records.coverage import coverage_of
from shutbox_firmware.features.records.summing import Scope
from shutbox_firmware.store import periods, players, pupils
from shutbox_firmware.store import room as room_store
from shutbox_firmware.web import refusals
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.navigation import Page
from shutbox_firmware.web.streams import Streams
from shutbox_firmware.web.visitor import Visitor

MOST_EXPORTS = 2


def _number(text: str | None) -> int | None:
    if text and not (text.isdecimal() and len(text) < 12):
        raise ValueError(f"{text!r} is not a number")
    return int(text) if text else None


PAGES = [
    Page("records", "common.records", place=3, is_the_hubs=True),
    Page("player", place=9, parent="records", is_the_hubs=True),
]


def routes(context: Context) -> list[web.RouteDef]:
    box, pin, room = context.box, context.pin, context.room
    exports = Streams(refusals.TOO_MANY_EXPORTS, MOST_EXPORTS, 1)

    async def box_asked_for(request: web.Request) -> str | None:
        """Return the box whose play is wanted, which is "" for this one and None for them all."""
        where = request.query.get("where") or "room"
        if not room.is_hub or where in ("box", room.here):
            return ""
        if where == "room":
            return None
        check_choice("where", where, ("box", "room", *await box.recall(room_store.peers)))
        return where

    async def about_the_room() -> dict[str, list[str]]:
        others = list(await box.recall(room_store.peers)) if room.is_hub else []
        boxes = [name for name in (room.here, *others) if others]
        return {"boxes": boxes, "coverage": await coverage_of(context)}

    async def overview(request: web.Request) -> web.Response:
        visitor, query = Visitor(box, pin, request), request.query
        scope = Scope(await box_asked_for(request), query.get("period", "tonight"))
        periods.evening_of(scope.period)  # This refuses a bad period.
        found = await visitor.recall(leaderboard.overview, scope, query.get("board", ""), box.say)
        ranking = await visitor.recall(leaderboard.ranking, scope, found["board"], "whole" in query)
        has_pupils = any(pupils.IN_CLASS in board["key"] for board in found["boards"])
        has_pupils |= await box.recall(pupils.are_any)
        about_pupils = {"hides_pupils": has_pupils and not visitor.sees_pupils}
        return web.json_response(found | ranking | about_pupils | await about_the_room())

    async def player(request: web.Request) -> web.Response:
        visitor, id_ = Visitor(box, pin, request), request.query.get("id", "")
        if not (who := await visitor.recall(players.by_id, id_)):
            if await box.recall(players.by_id, id_):
                raise web.HTTPForbidden(text=box.say(refusals.NEEDS_THE_PIN))
            is_erased = await box.recall(players.is_erased, id_)
            return web.json_response({"player": None, "erased": is_erased})
        scope = Scope(await box_asked_for(request), player=who.id)
        board = request.query.get("board", "")
        found = await visitor.recall(career.overview, scope, board, box.say)
        about = {"player": who.id, "name": who.name, "group": who.group}
        return web.json_response(about | found | await about_the_room())

    async def matches(request: web.Request) -> web.Response:
        before, period = _number(request.query.get("before")), request.query.get("period", "all")
        visitor, where = Visitor(box, pin, request), await box_asked_for(request)
        return web.json_response(
            await visitor.recall(records.matches, before, box.say, period, where)
        )

    async def turns(request: web.Request) -> web.Response:
        visitor, match = Visitor(box, pin, request), _number(request.match_info["id"])
        return web.json_response(await visitor.read(records.turns_of, match))

    async def turns_csv(request: web.Request) -> web.StreamResponse:
        semicolons, read = "semicolons" in request.query, Visitor(box, pin, request).read

        async def chunks() -> AsyncGenerator[bytes]:
            lines, after = await read(export.some_turns, export.FROM_THE_START, semicolons)
            yield export.heading(semicolons) + lines
            while after is not None:
                lines, after = await read(export.some_turns, after, semicolons)
                yield lines

        return await exports.send_csv(request, chunks(), "turns.csv")

    return [
        web.get("/api/records", overview),
        web.get("/api/player", player),
        web.get("/api/matches", matches),
        web.get("/api/matches/{id}", turns),
        web.get("/turns.csv", turns_csv, allow_head=False),
    ]
