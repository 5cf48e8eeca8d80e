"""Work that must not hold up the game loop."""

import math
import threading
from abc import ABC, abstractmethod

NEVER = math.inf


class Worker(ABC):
    """A `step` with a mailbox. The Pi and the simulator give it a thread; MockBox calls it."""

    def __init__(self) -> None:
        self.mail = threading.Event()

    @abstractmethod
    def step(self, now: float) -> float:
        """Do what is waiting. Returns the seconds until the next step, if no mail comes first."""

    @abstractmethod
    def close(self) -> None:
        """Finish up. Called once, from wherever `step` is called."""
