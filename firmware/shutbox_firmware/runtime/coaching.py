"""Has a coach made, off the game loop, for whatever rules are being played."""

from concurrent.futures import Future
from functools import partial

from shutbox import odds
from shutbox.referee.view import Fault
from shutbox.rules import Rules
from shutbox.wording import faults
from shutbox_firmware.workers.chores import Chores


class Coaching:
    def __init__(self, chores: Chores) -> None:
        self._chores = chores
        self._rules: Rules | None = None
        self._coach: Future[odds.Coach] = Future()

    def coach_for(self, rules: Rules) -> odds.Coach | None:
        """None until it is ready."""
        if rules is not self._rules:
            self._rules, self._coach = rules, self._chores.submit(partial(odds.coach_for, rules))
        return self._coach.result() if self._coach.done() and not self.fault else None

    @property
    def fault(self) -> Fault | None:
        return faults.COACH_FAILED if self._coach.done() and self._coach.exception() else None
