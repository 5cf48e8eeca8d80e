"""A task is a job of several steps, each of which waits for the store or for the game loop."""

import math
from collections.abc import Callable, Generator
from concurrent.futures import Future
from typing import Any

# A task yields each future that it waits for, and is sent its result.
Steps = Generator[Future[Any], Any, None]


_RETRY_SECONDS = 2.0


def waiting_for(start: Callable[[], Future[Any]]) -> Steps:
    """Return a task of one step."""
    yield start()


class OneTask:
    """This runs one task at a time. After one that fails, as on a bad disk, it rests a little."""

    def __init__(self, when_done: Callable[[], None]) -> None:
        self._when_done = when_done
        self._free_at = -math.inf

    def is_free(self, now: float) -> bool:
        return now >= self._free_at

    def start(self, steps: Steps, now: float) -> None:
        """Start a task. A step that fails ends it, so callers must retry."""

        def go_on(done: Future[Any] | None) -> None:
            awaited, free_at = None, now + _RETRY_SECONDS
            try:
                if not (done and (done.cancelled() or done.exception())):
                    awaited = steps.send(done and done.result())
            except StopIteration:
                free_at = now
            finally:  # Even a bug must leave it free for the next.
                if awaited is None:
                    self._free_at = free_at
                    self._when_done()
            if awaited is not None:
                awaited.add_done_callback(go_on)

        self._free_at = math.inf
        go_on(None)
