"""This module builds a coach for the current rules, off the game loop."""

from concurrent.futures import Future
from functools import partial

from shutbox.odds import Coach, coach_for
from shutbox.referee.view import Fault
from shutbox.rules import Rules
from shutbox.wording import faults
from shutbox_firmware.workers.background import BackgroundTasks


class Coaching:
    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks = tasks
        self._rules: Rules | None = None
        self._coach: Future[Coach] = Future()

    def coach_for(self, rules: Rules) -> Coach | None:
        """Return the coach for these rules, or None while it is being built."""
        if rules is not self._rules:
            self._rules, self._coach = rules, self._tasks.submit(partial(coach_for, rules))
        return self._coach.result() if self._coach.done() and not self.fault else None

    @property
    def fault(self) -> Fault | None:
        return faults.COACH_FAILED if self._coach.done() and self._coach.exception() else None
