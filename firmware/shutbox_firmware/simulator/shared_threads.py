"""The workers of many boxes in one process share a thread for each kind of worker.

With a thread for each worker, 32 boxes spend their time handing the interpreter lock around.
"""

import time
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from shutbox_firmware.workers.worker import Worker


class SharedThreads:
    def __init__(self, inline: tuple[type[Worker], ...]) -> None:
        """Workers of the `inline` types are quick, so `wake` steps them without a thread."""
        self._inline = inline
        self._threads: dict[type, ThreadPoolExecutor] = defaultdict(partial(ThreadPoolExecutor, 1))
        self._due: dict[Worker, float | None] = {}  # It is None while a step is queued or running.

    def wake(self, workers: Iterable[Worker], now: float) -> None:
        """Queue a step for each worker that is new, has mail or is due. Call it after each tick."""
        for worker in workers:
            due = self._due.get(worker, now)
            if due is None or not (due <= now or worker.mail.is_set()):
                continue
            if isinstance(worker, self._inline):
                self._step(worker)
            else:
                self._due[worker] = None
                self._threads[type(worker)].submit(self._step, worker)

    def _step(self, worker: Worker) -> None:
        worker.mail.clear()
        started = time.monotonic()
        self._due[worker] = started + worker.guarded_step(started)

    def close_workers(self, workers: Iterable[Worker]) -> list[Future[None]]:
        """Close each worker on its own thread, after any step that is queued."""
        return [self._threads[type(worker)].submit(self._close, worker) for worker in workers]

    def _close(self, worker: Worker) -> None:
        self._due.pop(worker, None)
        worker.close()

    def close(self) -> None:
        for thread in self._threads.values():
            thread.shutdown()
