"""The clock that records are dated by, and the evenings that it cannot date.

An undated evening has a number, and its records have times on that day of 1971 and after: the
first on 1 January, the second on 2 January. No box was played then, so whatever goes by the day
keeps them apart from each other and from every true date, and the time alone tells which it is.
"""

import threading
import time
from collections.abc import Callable
from datetime import date, datetime, timedelta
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
MOST_UNDATED = 17_000  # which ends in 2017
_UNIX_EPOCH, _BEFORE_THE_UNDATED = date(1970, 1, 1).toordinal(), date(1970, 12, 31).toordinal()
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
        before, _lent.clock = in_use(), self
        try:
            return call(*arguments)
        finally:
            _lent.clock = before


COMPUTERS = Clock()
_lent = threading.local()


def in_use() -> Clock:
    """That of the box whose store is being asked or changed."""
    clock: Clock = getattr(_lent, "clock", COMPUTERS)
    return clock


def day_of(unix_time: float) -> int:
    """An evening runs on past midnight, so the day turns at six in the morning."""
    if undated_number(day := _UNIX_EPOCH + int(unix_time // DAY_SECONDS)):
        return day  # whatever the time zone
    return (datetime.fromtimestamp(unix_time) - _TURN_OF_THE_DAY).toordinal()


def start_of(day: int) -> float:
    if undated_number(day):
        return (day - _UNIX_EPOCH) * DAY_SECONDS
    return (datetime.fromordinal(day) + _TURN_OF_THE_DAY).timestamp()


def undated_day(number: int) -> int:
    return _BEFORE_THE_UNDATED + number


def undated_number(day: int) -> int:
    """0 for a true date."""
    number = day - _BEFORE_THE_UNDATED
    return number if 0 < number <= MOST_UNDATED else 0
