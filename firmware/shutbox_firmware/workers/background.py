"""Long computations run one at a time, since two busy threads would starve the game loop."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from shutbox.wording import faults
from shutbox_firmware.workers.jobs import Jobs, run_jobs
from shutbox_firmware.workers.worker import NEVER, Worker

T = TypeVar("T")


class BackgroundTasks(Worker):
    crash_fault = faults.TASK_FAILED

    def __init__(self) -> None:
        super().__init__()
        self._jobs = Jobs()

    def submit(self, task: Callable[[], T]) -> Future[T]:
        return self._jobs.submit(task, wake=self.mail)

    def step(self, now: float) -> float:
        run_jobs(self._jobs.take())
        return NEVER

    def close(self) -> None:
        for _, future in self._jobs.take():
            future.cancel()
