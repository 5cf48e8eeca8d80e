"""Jobs of several steps, each of which waits for the store or for the game loop."""

from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

# It yields each future that it waits for, and is sent its result.
Steps = Generator[Future[Any], Any, None]


class Tasks:
    def __init__(self, most: int, when_done: Callable[[], None] = lambda: None) -> None:
        self._most, self._when_done = most, when_done
        self._running: set[Steps] = set()

    @property
    def are_done(self) -> bool:
        return not self._running

    def start(self, steps: Steps) -> None:
        """Past the limit it is dropped, and a step that fails ends it. So it must come again."""

        def go_on(done: Future[Any] | None) -> None:
            awaited = None
            try:
                if not (done and (done.cancelled() or done.exception())):
                    with suppress(StopIteration):
                        awaited = steps.send(done and done.result())
            finally:  # even after a bug, or its place would be taken for good
                if awaited is None:
                    self._running.discard(steps)
                    self._when_done()
            if awaited is not None:
                awaited.add_done_callback(go_on)

        if len(self._running) < self._most:
            self._running.add(steps)
            go_on(None)
