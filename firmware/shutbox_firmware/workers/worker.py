"""Work that must not hold up the game loop."""

import logging
import math
import threading
from abc import ABC, abstractmethod

from shutbox.referee.view import Fault

log = logging.getLogger(__name__)

NEVER = math.inf
_RETRY_SECONDS = 2.0


class Worker(ABC):
    """A `step` with a mailbox. The Pi and the simulator give it a thread; MockBox calls it."""

    if_it_crashes: Fault
    fault: Fault | None = None  # what is wrong, short of that

    def __init__(self) -> None:
        self.mail = threading.Event()
        self.crash: Fault | None = None

    def guarded_step(self, now: float) -> float:
        """A bug in a worker is reported, once, and the worker is tried again."""
        try:
            delay = self.step(now)
        except Exception as error:
            if self.crash is None:
                log.exception("%s failed", type(self).__name__)
                self.crash = self.if_it_crashes.about(error=type(error).__name__)
            return _RETRY_SECONDS
        self.crash = None
        return delay

    @abstractmethod
    def step(self, now: float) -> float:
        """Do what is waiting. Returns the seconds until the next step, if no mail comes first."""

    @abstractmethod
    def close(self) -> None:
        """Finish up. Called once, from wherever `step` is called."""

    def drop(self) -> None:
        """Let go of everything and finish nothing, as in a power cut."""
        self.close()
