"""Serves the records, a player's page, and the export."""

from collections.abc import AsyncGenerator

from aiohttp import web

from shutbox_firmware.features.records import career, export, leaderboard
from shutbox_firmware.features.records import matches as records
from shutbox_firmware.features.records.question import Question
from shutbox_firmware.features.records.survey import Survey
from shutbox_firmware.store import periods, players, pupils
from shutbox_firmware.web import refusals
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.navigation import Page
from shutbox_firmware.web.streams import Streams
from shutbox_firmware.web.visitor import Visitor

MOST_EXPORTS = 2
_OF_A_MARK = ("lesson", "group", "total", "right", "wrong")


def _number(text: str | None) -> int | None:
    if text and not (text.isdecimal() and len(text) < 12):
        raise ValueError(f"{text!r} is not a number")
    return int(text) if text else None


PAGES = [Page("records", "common.records", place=3), Page("player", place=9, parent="records")]


def routes(context: Context) -> list[web.RouteDef]:
    box, pin, room = context.box, context.pin, context.room
    exports = Streams(refusals.TOO_MANY_EXPORTS, MOST_EXPORTS, 1)

    async def overview(request: web.Request) -> web.Response:
        visitor = Visitor(box, pin, request)
        query, survey = request.query, Survey(visitor, room, request)
        period = query.get("period", "tonight")
        periods.evening_of(period)  # A bad period is refused before the room is asked.
        found = await survey.ask(
            leaderboard.overview, Question(period), query.get("board", ""), box.say
        )
        found |= await survey.ask(
            leaderboard.ranking, Question(period, rule_set=found["board"]), "whole" in query
        )
        tallies = box.game.markbook.tallies if visitor.sees_pupils else ()
        found["marks"] = [{key: getattr(tally, key) for key in _OF_A_MARK} for tally in tallies]
        found["hides_pupils"] = not visitor.sees_pupils and (
            any(pupils.IN_CLASS in board["key"] for board in found["boards"])
            or await box.recall(pupils.are_any)
        )
        return web.json_response(found | survey.coverage())

    async def player(request: web.Request) -> web.Response:
        visitor = Visitor(box, pin, request)
        id_, survey = request.query.get("id", ""), Survey(visitor, room, request)
        if not (who := await box.recall(players.by_id, id_)):
            is_erased = await box.recall(players.is_erased, id_)
            return web.json_response({"player": None, "erased": is_erased})
        if not visitor.sees_pupils and await box.recall(pupils.is_a_pupil, who.id):
            raise web.HTTPForbidden(text=box.say(refusals.NEEDS_THE_PIN))
        found = await survey.ask(
            career.overview, Question(player=who.id), request.query.get("board", ""), box.say
        )
        if not visitor.sees_pupils and any(pupils.IN_CLASS in b["key"] for b in found["boards"]):
            # They have played in class at another box.
            raise web.HTTPForbidden(text=box.say(refusals.NEEDS_THE_PIN))
        found |= await survey.ask(career.form, Question(player=who.id, rule_set=found["board"]))
        about = {"player": who.id, "name": who.name, "group": who.group}
        return web.json_response(about | found | survey.coverage())

    async def matches(request: web.Request) -> web.Response:
        before, period = _number(request.query.get("before")), request.query.get("period", "all")
        visitor = Visitor(box, pin, request)
        return web.json_response(await visitor.recall(records.matches, before, box.say, period))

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
