"""Serves a class's grid, its worksheets, and the CSV of every try."""

import asyncio
import sqlite3
from collections.abc import AsyncGenerator
from contextlib import suppress
from datetime import date

from aiohttp import web

from shutbox.moves import Target
from shutbox.variants import OPERATIONS
from shutbox.wording.words import TAG, Words
from shutbox_firmware.features.classroom import collecting, results, worksheets
from shutbox_firmware.features.classroom.collecting import Collector
from shutbox_firmware.features.classroom.results import Span
from shutbox_firmware.features.classroom.worksheets import Answer, Cell, Question
from shutbox_firmware.features.records.matches import Json
from shutbox_firmware.features.records.routes import MOST_EXPORTS
from shutbox_firmware.link.room import Room
from shutbox_firmware.settings import languages
from shutbox_firmware.web import refusals
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.streams import Streams

PATIENCE_SECONDS = 5.0  # It waits this long for the other boxes' latest tries.
_LOOK_SECONDS, _KEEP_UP_SECONDS = 0.05, 20.0


def _span(request: web.Request, say: Words) -> Span:
    lesson, first, last = (request.query.get(key, "") for key in ("lesson", "from", "to"))
    try:
        days = [date.fromisoformat(day) if day else None for day in (first, last)]
        if any(day and not 2000 <= day.year < 2100 for day in days):
            raise ValueError
    except ValueError:
        raise ValueError(say(refusals.BAD_DATE)) from None
    if lesson and not (lesson.isdecimal() and len(lesson) <= 3):
        raise ValueError(f"lesson must be a number from 1 to 999, not {lesson!r:.40}")
    return Span(int(lesson) if lesson else None, *days)


def _grid(db: sqlite3.Connection, group: str, span: Span) -> list[Json]:
    return [
        {
            "id": child.id,
            "name": child.name,
            "cells": {target.key: _cell(target, cell) for target, cell in child.cells.items()},
            "weak": [target.key for target in worksheets.weak_targets(child.cells)],
        }
        for child in results.children_of(db, group, span)
    ]


def _cell(target: Target, cell: Cell) -> Json:
    answers = [_answer(target, answer) for answer in cell.answers]
    return {"right": cell.right, "wrong": cell.wrong, "answers": answers}


def _answer(target: Target, answer: Answer) -> Json:
    moves = worksheets.moves_making(target.total, answer.open)
    return vars(answer) | {"open": sorted(answer.open), "kind": answer.kind, "moves": moves}


def _sheets(db: sqlite3.Connection, group: str, span: Span) -> list[Json]:
    sheets = []
    for child in results.children_of(db, group, span):
        sheet = worksheets.worksheet(child.cells, results.has_six_lids(db, child))
        sheets.append(
            {
                "id": child.id,
                "name": child.name,
                "weak": [target.key for target in sheet.weak],
                "lids": sheet.lids,
                "questions": [*map(_question, sheet.questions)],
            }
        )
    return sheets


def _question(question: Question) -> Json:
    worked_out = {"sign": OPERATIONS[question.operation].sign, "answers": question.answers}
    return vars(question) | {"open": sorted(question.open)} | worked_out


class Results:
    def __init__(self, box: AsyncPort, room: Room | None) -> None:
        self._box, self._room = box, room
        self._exports = Streams(refusals.TOO_MANY_EXPORTS, MOST_EXPORTS, 1)
        self._collector: Collector | None = None
        if room:
            self._collector = room.exchange(collecting.Collector)

    async def grid(self, request: web.Request) -> web.Response:
        """Answer with the tries that have come so far, since the page asks again."""
        asked = request.query.get("class", ""), _span(request, self._box.say)
        coverage = self._coverage()  # Asked later, it could claim tries that the grid lacks.
        return web.json_response({"children": await self._box.recall(_grid, *asked)} | coverage)

    async def sheets(self, request: web.Request) -> web.Response:
        asked = request.query.get("class", ""), _span(request, self._box.say)
        await self._bring_up_to_date()
        return web.json_response(
            {
                "sheets": await self._box.read(_sheets, *asked),
                "language": self._box.own_words(TAG),
                "languages": languages.own_names(),
            }
        )

    async def csv(self, request: web.Request) -> web.StreamResponse:
        here, semicolons = getattr(self._room, "here", ""), "semicolons" in request.query

        async def chunks() -> AsyncGenerator[bytes]:
            await self._bring_up_to_date()
            lines, after = await self._box.read(results.some_tries, (0, 0), here, semicolons)
            yield results.csv_heading(semicolons) + lines
            while after:
                lines, after = await self._box.read(results.some_tries, after, here, semicolons)
                if lines:
                    yield lines

        return await self._exports.send_csv(request, chunks(), "tries.csv")

    def _coverage(self) -> Json:
        if not (self._room and self._collector):
            return {"room": None}
        self._collector.keep_up_for(_KEEP_UP_SECONDS)
        return {"room": {"boxes": self._collector.standings(), "cut_off": bool(self._room.trouble)}}

    async def _bring_up_to_date(self) -> None:
        if not self._collector:
            return
        sweep = self._collector.hurry()
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while self._collector.finished < sweep:
                    await asyncio.sleep(_LOOK_SECONDS)
