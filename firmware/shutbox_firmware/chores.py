"""Long computations, one at a time: two busy threads would starve the game loop between them."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from shutbox_firmware.worker import NEVER, Worker

log = logging.getLogger(__name__)
T = TypeVar("T")


class Chores(Worker):
    name = "chores"

    def __init__(self) -> None:
        super().__init__()
        self._waiting: deque[tuple[Callable[[], Any], Future[Any]]] = deque()

    def submit(self, chore: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._waiting.append((chore, future))
        self.mail.set()
        return future

    def step(self, now: float) -> float:
        while self._waiting:
            chore, future = self._waiting.popleft()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(chore())
                except Exception as error:
                    log.exception("A chore failed")
                    future.set_exception(error)
        return NEVER

    def close(self) -> None:
        while self._waiting:
            self._waiting.popleft()[1].cancel()
