"""The port, as a request's handler uses it: to be awaited, and with a limit on its queue."""

import asyncio
import sqlite3
import time
from collections import deque
from collections.abc import AsyncGenerator, Callable, Hashable
from concurrent.futures import Future
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from aiohttp import web

from shutbox.play.game import Game
from shutbox.referee.view import View
from shutbox.wording.words import Words
from shutbox_firmware.port import Port, Shown
from shutbox_firmware.web import refusals
from shutbox_firmware.web.changes import Changes
from shutbox_firmware.web.language import VISITORS_LANGUAGE
from shutbox_firmware.web.latest import Latest

T = TypeVar("T")
MOST_WAITING = 16
_MOST_VIEWS_BEHIND = 32


def _in_this_language(job: Callable[..., T]) -> Callable[..., T]:
    """It runs on another thread, where `say` would not know whose request it is."""
    return partial(copy_context().run, job)


class AsyncPort:
    def __init__(self, port: Port) -> None:
        self.shown = Latest(port.snapshot().shown)
        self.changes = Changes(port.snapshot())
        self.clock = port.clock
        self._port = port
        self._waiting = 0
        self._backlogs: tuple[deque[Shown], ...] = ()
        self._answers: dict[Hashable, asyncio.Future[Any]] = {}
        self._answers_are_of = (0, 0)
        port.subscribe(self._note)
        self.shown.set(port.snapshot().shown)  # It may have changed before the subscription.

    def _note(self) -> None:
        snapshot = self._port.snapshot()
        for backlog in self._backlogs:
            backlog.append(snapshot.shown)
        self.shown.set(snapshot.shown)
        self.changes.note(snapshot)

    async def every_view(self) -> AsyncGenerator[Shown]:
        """Unlike `shown`, it does not skip one that was shown only for a moment."""
        backlog = deque([self.shown.value], _MOST_VIEWS_BEHIND)
        self._backlogs += (backlog,)
        try:
            async for _ in self.shown.follow():
                while backlog:
                    yield backlog.popleft()
        finally:
            self._backlogs = tuple(each for each in self._backlogs if each is not backlog)

    @property
    def view(self) -> View:
        return self.shown.value.view

    @property
    def game(self) -> Game:
        return self._port.snapshot().game

    @property
    def own_words(self) -> Words:
        return self._port.snapshot().say

    @property
    def say(self) -> Words:
        """In the language of the request that is being handled."""
        return VISITORS_LANGUAGE.get() or self.own_words

    @property
    def folder(self) -> Path:
        return self._port.folder

    def wake(self) -> None:
        """Has the saver look about it now. It is for any thread."""
        self._port.edit(lambda db: None)

    async def change(self, change: Callable[[Game], Game]) -> None:
        await self._wait(lambda: self._port.request(_in_this_language(change)))

    async def edit(self, edit: Callable[[sqlite3.Connection], T]) -> T:
        return await self._wait(lambda: self._port.edit(_in_this_language(edit)))

    async def read(self, query: Callable[..., T], *arguments: Hashable) -> T:
        """`query(db, *arguments)`, off this thread."""
        return await self._wait(lambda: self._port.read(lambda db: query(db, *arguments)))

    async def recall(self, query: Callable[..., T], *arguments: Hashable) -> T:
        """As `read`, but a hundred boards that ask the same thing share one answer."""
        now = self._port.snapshot().revision, int(time.time()) // 60
        if now != self._answers_are_of or len(self._answers) >= MOST_WAITING:
            self._answers, self._answers_are_of = {}, now
        answer = self._answers.get(key := (query, arguments))
        if answer is None or (answer.done() and answer.exception()):
            answer = self._answers[key] = asyncio.ensure_future(self.read(query, *arguments))
            answer.add_done_callback(lambda done: done.cancelled() or done.exception())
        result: T = await asyncio.shield(answer)
        return result

    async def _wait(self, submit: Callable[[], Future[T]]) -> T:
        if self._waiting >= MOST_WAITING:
            text = self.say(refusals.BUSY)
            raise web.HTTPServiceUnavailable(text=text, headers={"Retry-After": "2"})
        self._waiting += 1
        # The count falls when the job is done, not when its client hangs up.
        job = asyncio.wrap_future(submit())
        job.add_done_callback(self._done)
        return await asyncio.shield(job)

    def _done(self, job: asyncio.Future[Any]) -> None:
        self._waiting -= 1
        if not job.cancelled():
            job.exception()
