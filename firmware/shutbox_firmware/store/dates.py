"""Defines the clock that records are dated by, and the evenings that they belong to.

An evening is an integer. A dated one is its date's ordinal. One that was played while the box did
not know the date has only a number, which is negated to keep it apart from every date.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, TypeVar

T = TypeVar("T")
# A date is "given" by a phone or a linked box. "computer" stands for a laptop's own clock.
Source = Literal["unknown", "network", "module", "given", "computer"]
Module = Literal["unknown", "none", "stopped", "running"]

DAY_SECONDS = 86400
DATE_WAIT_SECONDS = 60  # After a start, network time has usually come within this.
# A box can be set to any time from 2025 to 2099, after which a clock module cannot count.
EARLIEST_TIME, LATEST_TIME = 1_735_689_600, 4_102_444_800
ZONE_NAME = r"[A-Za-z][A-Za-z0-9_+-]{0,30}(?:/[A-Za-z][A-Za-z0-9_+-]{0,30}){0,2}"
LAST_EVENING = 3_000_000  # This is in the year 8214.
_TURN_OF_THE_DAY = timedelta(hours=6)


class Clock:
    """A computer's clock is trusted and is never set. runtime/pi_clock.py has a Pi's."""

    boot = ""  # This id tells one boot from another. Only a clock that can be wrong has one.

    def source(self) -> Source:
        """Return where the date has come from since the box was switched on."""
        return "computer"

    def module(self) -> Module:
        return "unknown"

    def time(self) -> float:
        return time.time()

    def steady(self) -> float:
        """Return a count of seconds that does not jump when the date is set."""
        return time.time()

    def origin(self) -> float:
        """Return the Unix time at which `steady` was 0. It changes only when the date is set."""
        return 0.0

    def zone(self) -> str:
        """Return the time zone's name, if it is known. A new zone takes effect at this call."""
        return ""

    def set(self, unix_time: float, zone: str = "") -> None:
        """Start to set the clock, or raise OSError. `is_being_set` tells when that is over.

        A clock that has network time takes only the zone.
        """
        raise OSError("a computer's clock is set in its own settings")

    def is_being_set(self) -> bool:
        return False

    def keep_the_module_right(self) -> None:
        """Correct the clock module if it needs it. This is called every few seconds."""

    def is_trusted(self) -> bool:
        return self.source() != "unknown"

    def run_as_current(self, call: Callable[..., T], *arguments: object) -> T:
        """Make a call with this as `current_clock`, since one process can hold several boxes."""
        before, _current.clock = current_clock(), self
        try:
            return call(*arguments)
        finally:
            _current.clock = before


COMPUTERS = Clock()
_current = threading.local()


def current_clock() -> Clock:
    """Return the clock of the box whose store this thread is reading or changing."""
    clock: Clock = getattr(_current, "clock", COMPUTERS)
    return clock


def day_of(unix_time: float) -> int:
    """Return the evening of a time. An evening runs past midnight, until six in the morning."""
    return (datetime.fromtimestamp(unix_time) - _TURN_OF_THE_DAY).toordinal()


def start_of(day: int) -> float:
    """Return the Unix time at which a dated evening begins."""
    return (datetime.fromordinal(day) + _TURN_OF_THE_DAY).timestamp()


def undated_evening(number: int) -> int:
    return -number


def undated_number(evening: int) -> int | None:
    """Return the number of an undated evening, or None if the evening has a date."""
    return -evening if evening < 0 else None


@dataclass(frozen=True)
class Moment:
    """This says when a record was made.

    `seconds` is a Unix time. On an undated evening, it counts from when that evening began instead,
    so that the records keep their spacing when the evening is given a date.
    """

    seconds: int
    undated: int | None = None  # This is the number of the undated evening.

    @classmethod
    def on(cls, evening: int, seconds: int) -> "Moment":
        return cls(seconds, undated_number(evening))

    @property
    def unix_time(self) -> int | None:
        return None if self.undated else self.seconds

    @property
    def evening(self) -> int:
        return undated_evening(self.undated) if self.undated else day_of(self.seconds)
