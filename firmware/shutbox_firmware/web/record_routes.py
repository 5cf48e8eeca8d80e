"""The records, and their export."""

from collections.abc import AsyncGenerator
from dataclasses import asdict

from aiohttp import web

from shutbox.rules import check_choice
from shutbox.wording.pages import refusals
from shutbox_firmware.store import export, records
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.streams import Streams

MOST_EXPORTS = 2


def _number(text: str | None) -> int | None:
    if text and not (text.isdecimal() and len(text) < 12):
        raise ValueError(f"{text!r} is not a number")
    return int(text) if text else None


def routes(box: AsyncPort) -> list[web.RouteDef]:
    exports = Streams(refusals.TOO_MANY_EXPORTS, MOST_EXPORTS, 1)

    async def overview(request: web.Request) -> web.Response:
        period = request.query.get("period", "tonight")
        check_choice("period", period, records.PERIODS)
        found = await box.recall(
            records.overview, period, _number(request.query.get("rules")), box.say
        )
        marks = [asdict(tally) for tally in box.game.markbook.tallies]
        return web.json_response(found | {"marks": marks})

    async def matches(request: web.Request) -> web.Response:
        before = _number(request.query.get("before"))
        return web.json_response(await box.recall(records.matches, before, box.say))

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
        web.get("/api/matches", matches),
        web.get("/api/matches/{id}", turns),
        web.get("/turns.csv", turns_csv, allow_head=False),
    ]
