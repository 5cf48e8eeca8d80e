"""A job is a call that one thread queues and another runs."""

import logging
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from shutbox_firmware.errors import BoxError

log = logging.getLogger(__name__)
T = TypeVar("T")
Job = tuple[Callable[[], Any], Future[Any]]


class Jobs:
    def __init__(self) -> None:
        self._waiting: deque[Job] = deque()

    def submit(self, call: Callable[[], T], wake: threading.Event | None = None) -> Future[T]:
        future: Future[T] = Future()
        self._waiting.append((call, future))
        if wake:
            wake.set()
        return future

    def take(self) -> list[Job]:
        return [self._waiting.popleft() for _ in range(len(self._waiting))]


def run_jobs(jobs: list[Job]) -> None:
    for call, future in jobs:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(call())
            except Exception as error:
                # These two are expected, and are not bugs.
                if not isinstance(error, ValueError | BoxError):
                    log.exception("A job failed")
                future.set_exception(error)
