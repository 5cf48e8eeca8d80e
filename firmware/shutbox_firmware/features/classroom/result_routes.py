"""Serves a class's grid, its worksheets, and the CSV of every try."""

import sqlite3
from collections.abc import AsyncGenerator
from datetime import date

from aiohttp import web

from shutbox.moves import Target
from shutbox.variants import OPERATIONS
from shutbox.wording.words import TAG, Words
from shutbox_firmware.features.classroom import results, worksheets
from shutbox_firmware.features.classroom.results import Span
from shutbox_firmware.features.classroom.worksheets import Answer, Cell, Question
from shutbox_firmware.features.records.coverage import coverage_of
from shutbox_firmware.features.records.matches import Json
from shutbox_firmware.features.records.routes import MOST_EXPORTS
from shutbox_firmware.settings import languages
from shutbox_firmware.web import refusals
from shutbox_firmware.web.context import Context
from shutbox_firmware.web.streams import Streams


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
    def __init__(self, context: Context) -> None:
        self._context, self._box = context, context.box
        self._exports = Streams(refusals.TOO_MANY_EXPORTS, MOST_EXPORTS, 1)

    async def grid(self, request: web.Request) -> web.Response:
        asked = request.query.get("class", ""), _span(request, self._box.say)
        coverage = await coverage_of(self._context)  # Asked later, it could claim too much.
        children = await self._box.recall(_grid, *asked)
        return web.json_response({"children": children, "coverage": coverage})

    async def sheets(self, request: web.Request) -> web.Response:
        asked = request.query.get("class", ""), _span(request, self._box.say)
        return web.json_response(
            {
                "sheets": await self._box.read(_sheets, *asked),
                "language": self._box.own_words(TAG),
                "languages": languages.own_names(),
            }
        )

    async def csv(self, request: web.Request) -> web.StreamResponse:
        here, semicolons = self._context.room.here, "semicolons" in request.query

        async def chunks() -> AsyncGenerator[bytes]:
            lines, after = await self._box.read(results.some_tries, (0, 0), here, semicolons)
            yield results.csv_heading(semicolons) + lines
            while after:
                lines, after = await self._box.read(results.some_tries, after, here, semicolons)
                if lines:
                    yield lines

        return await self._exports.send_csv(request, chunks(), "tries.csv")
