"""When the names that guests gave are forgotten: after four idle hours, or with the evening."""

import math

from shutbox.referee.view import View
from shutbox_firmware.store.dates import DATE_WAIT_SECONDS, Clock, day_of, start_of

IDLE_SECONDS = 4 * 3600


class Lapse:
    """It goes by the date, which runs on while the box is off, and by the loop's own clock too,
    which is right even when the date is not."""

    def __init__(self, clock: Clock, last_saved: float) -> None:
        self._clock = clock
        self._by_the_date = self._due_after(last_saved)
        self._by_the_loop: float | None = None
        self._used_at: float | None = None  # by the steady clock
        self._is_unsure = True  # Until it has a date, it cannot tell how long the box was off.
        self._first_asked: float | None = None

    def has_come_with_no_date(self, now: float, view: View, is_in_use: bool) -> bool:
        """Return True once, after a start with no date, unless the old match is carried on.

        Network time may still be on its way, so it waits for that until somebody uses the box.
        """
        self._first_asked = now if self._first_asked is None else self._first_asked
        if not self._is_unsure or view.phase == "ask":
            return False
        is_carried_on = view.phase != "lobby" and not view.standings.winners
        if self._clock.is_trusted() or is_carried_on:
            self._is_unsure = False
            return False
        self._is_unsure = not is_in_use and now < self._first_asked + DATE_WAIT_SECONDS
        return not self._is_unsure

    def put_off(self, now: float) -> None:
        self._used_at, self._by_the_loop = self._clock.steady(), now + IDLE_SECONDS
        self._by_the_date = -math.inf  # to be worked out afresh

    def has_just_come(self, now: float) -> bool:
        self._by_the_loop = self._by_the_loop or now + IDLE_SECONDS
        if now < self._by_the_loop and not self._has_come_by_the_date():
            return False
        self._by_the_date = self._by_the_loop = math.inf
        return True

    def _has_come_by_the_date(self) -> bool:
        """A date that jumps forward in mid-match, as it is put right, is no time gone by."""
        clock = self._clock
        if self._used_at is not None and clock.time() >= self._by_the_date:
            self._by_the_date = self._due_after(clock.origin() + self._used_at)
        return clock.time() >= self._by_the_date

    def _due_after(self, unix_time: float) -> float:
        evening_ends = start_of(day_of(unix_time) + 1) if self._clock.is_trusted() else math.inf
        return min(unix_time + IDLE_SECONDS, evening_ends)
