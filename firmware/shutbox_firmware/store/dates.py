"""The clock that records are dated by, and the evenings that they belong to.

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
# "given" is by a phone or a linked box. "computer" is a laptop's own clock.
Source = Literal["unknown", "network", "module", "given", "computer"]
Module = Literal["unknown", "none", "stopped", "running"]

DAY_SECONDS = 86400
DATE_WAIT_SECONDS = 60  # After a start, network time has usually come within this.
# The times that a box can be set to: 2025 to 2099, after which a clock module cannot count.
EARLIEST_TIME, LATEST_TIME = 1_735_689_600, 4_102_444_800
ZONE_NAME = r"[A-Za-z][A-Za-z0-9_+-]{0,30}(?:/[A-Za-z][A-Za-z0-9_+-]{0,30}){0,2}"
LAST_EVENING = 3_000_000  # This is in the year 8214.
_TURN_OF_THE_DAY = timedelta(hours=6)


class Clock:
    """A computer's, which is trusted and never set. A Pi's is in runtime/pi_clock.py."""

    boot = ""  # tells one switching on from another; only a clock that can be wrong has one

    def source(self) -> Source:
        """Where the date has come from since the box was switched on."""
        return "computer"

    def module(self) -> Module:
        return "unknown"

    def time(self) -> float:
        return time.time()

    def steady(self) -> float:
        """Seconds that go on evenly when the date is put right."""
        return time.time()

    def origin(self) -> float:
        """The Unix time at which `steady` was 0. It changes only when the date is set."""
        return 0.0

    def zone(self) -> str:
        """The name of the time zone, if it is known. A change takes effect when this is called."""
        return ""

    def set(self, unix_time: float, zone: str = "") -> None:
        """It never waits: see `is_being_set`. Raises OSError if it cannot be done.

        A clock that has network time takes only the zone.
        """
        raise OSError("a computer's clock is set in its own settings")

    def is_being_set(self) -> bool:
        return False

    def keep_the_module_right(self) -> None:
        """Called every few seconds."""

    def is_trusted(self) -> bool:
        return self.source() != "unknown"

    def lend(self, call: Callable[..., T], *arguments: object) -> T:
        """Makes a query or an edit with this as `in_use`. One process can hold several boxes."""
        before, _lent.clock = current_clock(), self
        try:
            return call(*arguments)
        finally:
            _lent.clock = before


COMPUTERS = Clock()
_lent = threading.local()


def current_clock() -> Clock:
    """That of the box whose store is being asked or changed."""
    clock: Clock = getattr(_lent, "clock", COMPUTERS)
    return clock


def day_of(unix_time: float) -> int:
    """An evening runs on past midnight, so the day turns at six in the morning."""
    return (datetime.fromtimestamp(unix_time) - _TURN_OF_THE_DAY).toordinal()


def start_of(day: int) -> float:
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
