"""How a request gets its work done by the box's other threads, without holding any of them up."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import closing
from typing import Any, TypeVar

from aiohttp import web

from shutbox.play.game import Game
from shutbox_firmware.runtime.service import Service
from shutbox_firmware.store import folder, schema

T = TypeVar("T")
MOST_WAITING = 16


class AsyncPort:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._waiting = 0
        self._answers: dict[Hashable, asyncio.Future[Any]] = {}
        self._answers_are_of = (0, 0)

    @property
    def game(self) -> Game:
        return self._service.table.game

    async def change(self, change: Callable[[Game], Game]) -> None:
        await self._wait(lambda: self._service.request(change))

    async def edit(self, edit: Callable[[sqlite3.Connection], None]) -> None:
        await self._wait(lambda: self._service.saver.edit(edit))

    async def read(self, query: Callable[..., T], *arguments: Hashable) -> T:
        """`query(db, *arguments)`, as a chore."""
        return await self._wait(
            lambda: self._service.chores.submit(lambda: self._ask(query, *arguments))
        )

    async def recall(self, query: Callable[..., T], *arguments: Hashable) -> T:
        """As `read`, but a hundred boards that ask the same thing share one answer."""
        now = self._service.saver.revision, int(time.time()) // 60
        if now != self._answers_are_of or len(self._answers) >= MOST_WAITING:
            self._answers, self._answers_are_of = {}, now
        answer = self._answers.get(key := (query, arguments))
        if answer is None or (answer.done() and answer.exception()):
            answer = self._answers[key] = asyncio.ensure_future(self.read(query, *arguments))
            answer.add_done_callback(lambda done: done.cancelled() or done.exception())
        result: T = await asyncio.shield(answer)
        return result

    def _ask(self, query: Callable[..., T], *arguments: Hashable) -> T:
        state_dir = self._service.saver.folder
        if not (state_dir / folder.STORE).exists():
            with closing(sqlite3.connect(":memory:")) as empty:
                schema.migrate(empty, 0)
                return query(empty, *arguments)
        with folder.reading(state_dir) as db:
            db.execute("BEGIN")  # one moment's view, however many statements it takes
            return query(db, *arguments)

    async def _wait(self, submit: Callable[[], Future[T]]) -> T:
        if self._waiting >= MOST_WAITING:
            raise web.HTTPServiceUnavailable(text="The box is busy.", headers={"Retry-After": "2"})
        self._waiting += 1
        # The count falls when the job is done, not when its client hangs up.
        job = asyncio.wrap_future(submit())
        job.add_done_callback(self._done)
        self._service.wake()
        return await asyncio.shield(job)

    def _done(self, job: asyncio.Future[Any]) -> None:
        self._waiting -= 1
        if not job.cancelled():
            job.exception()
