"""This is the base class for work that must not hold up the game loop."""

import logging
import math
import threading
from abc import ABC, abstractmethod

from shutbox.referee.view import Fault

log = logging.getLogger(__name__)

NEVER = math.inf
_RETRY_SECONDS = 2.0


class Worker(ABC):
    """A worker's `step` is called when its `mail` event is set, or when its delay runs out.

    The Pi and the simulator call it on a thread. MockBox calls it directly.
    """

    crash_fault: Fault
    fault: Fault | None = None  # A worker sets this to report a problem that is not a crash.

    def __init__(self) -> None:
        self.mail = threading.Event()
        self.crash: Fault | None = None

    def guarded_step(self, now: float) -> float:
        """Run `step`. If it raises, log the first failure and ask to be called again later."""
        try:
            delay = self.step(now)
        except Exception as error:
            if self.crash is None:
                log.exception("%s failed", type(self).__name__)
                self.crash = self.crash_fault.about(error=type(error).__name__)
            return _RETRY_SECONDS
        self.crash = None
        return delay

    @abstractmethod
    def step(self, now: float) -> float:
        """Do the pending work, and return the most seconds to wait before the next step."""

    @abstractmethod
    def close(self) -> None:
        """Finish the pending work. This is called once, on the thread that calls `step`."""

    def drop(self) -> None:
        """Release all resources without finishing anything, as in a power cut."""
        self.close()
