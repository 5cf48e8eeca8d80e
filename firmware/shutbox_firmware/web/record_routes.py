"""The records, a player's page, and the export."""

from collections.abc import AsyncGenerator
from dataclasses import asdict
from typing import TYPE_CHECKING

from aiohttp import web

from shutbox.wording.pages import refusals
from shutbox_firmware.store import export, periods, players, records
from shutbox_firmware.store.question import Question
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.streams import Streams
from shutbox_firmware.web.survey import Survey

if TYPE_CHECKING:
    from shutbox_firmware.link.room import Room

MOST_EXPORTS = 2


def _number(text: str | None) -> int | None:
    if text and not (text.isdecimal() and len(text) < 12):
        raise ValueError(f"{text!r} is not a number")
    return int(text) if text else None


def routes(box: AsyncPort, room: "Room | None") -> list[web.RouteDef]:
    exports = Streams(refusals.TOO_MANY_EXPORTS, MOST_EXPORTS, 1)

    async def overview(request: web.Request) -> web.Response:
        from shutbox_firmware.store import leaderboard  # a box that nobody asks saves its memory

        query, survey = request.query, Survey(box, room, request)
        period, number = query.get("period", "tonight"), _number(query.get("rules"))
        periods.days_of(period)  # a bad one is refused before the room is asked
        found = await survey.ask(
            leaderboard.overview, Question(period), number, query.get("board", ""), box.say
        )
        found |= await survey.ask(
            leaderboard.ranking, Question(period, rule_set=found["board"]), "whole" in query
        )
        marks = [asdict(tally) for tally in box.game.markbook.tallies]
        return web.json_response(found | {"marks": marks} | survey.coverage())

    async def player(request: web.Request) -> web.Response:
        from shutbox_firmware.store import career

        id_, survey = request.query.get("id", ""), Survey(box, room, request)
        if not (who := await box.recall(players.by_id, id_)):
            is_erased = await box.recall(players.is_erased, id_)
            return web.json_response({"player": None, "erased": is_erased})
        found = await survey.ask(
            career.overview, Question(player=who.id), request.query.get("board", ""), box.say
        )
        found |= await survey.ask(career.form, Question(player=who.id, rule_set=found["board"]))
        about = {"player": who.id, "name": who.name, "group": who.group}
        return web.json_response(about | found | survey.coverage())

    async def matches(request: web.Request) -> web.Response:
        before, period = _number(request.query.get("before")), request.query.get("period", "all")
        return web.json_response(await box.recall(records.matches, before, box.say, period))

    async def turns(request: web.Request) -> web.Response:
        return web.json_response(
            await box.read(records.turns_of, _number(request.match_info["id"]))
        )

    async def turns_csv(request: web.Request) -> web.StreamResponse:
        semicolons = "semicolons" in request.query

        async def chunks() -> AsyncGenerator[bytes]:
            lines, after = await box.read(export.some_turns, export.FROM_THE_START, semicolons)
            yield export.heading(semicolons) + lines
            while after is not None:
                lines, after = await box.read(export.some_turns, after, semicolons)
                yield lines

        headers = {
            "Content-Type": "text/csv; charset=utf-8",
            "Content-Disposition": 'attachment; filename="turns.csv"',
        }
        return await exports.send(request, chunks(), headers)

    return [
        web.get("/api/records", overview),
        web.get("/api/player", player),
        web.get("/api/matches", matches),
        web.get("/api/matches/{id}", turns),
        web.get("/turns.csv", turns_csv, allow_head=False),
    ]
