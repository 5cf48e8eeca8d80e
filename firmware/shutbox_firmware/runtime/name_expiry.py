"""The names that guests gave expire after four idle hours, or when the evening ends."""

import math

from shutbox.referee.view import View
from shutbox_firmware.store.dates import DATE_WAIT_SECONDS, Clock, day_of, start_of

IDLE_SECONDS = 4 * 3600


class NameExpiry:
    """This tracks when the guests' names expire, by two clocks.

    The date keeps running while the box is off. The loop's clock is right even when the date is
    not.
    """

    def __init__(self, clock: Clock, last_saved: float) -> None:
        self._clock = clock
        self._date_deadline = self._deadline_after(last_saved)
        self._loop_deadline: float | None = None
        self._used_at: float | None = None  # This is a reading of the steady clock.
        self._awaits_date = True  # Until it has a date, it cannot tell how long the box was off.
        self._first_asked: float | None = None

    def expires_without_date(self, now: float, view: View, is_in_use: bool) -> bool:
        """Return True once after a start with no date, unless the old match is resumed.

        Network time may still arrive, so this waits for it until somebody uses the box.
        """
        self._first_asked = now if self._first_asked is None else self._first_asked
        if not self._awaits_date or view.phase == "ask":
            return False
        is_resumed = view.phase != "lobby" and not view.standings.winners
        if self._clock.is_trusted() or is_resumed:
            self._awaits_date = False
            return False
        self._awaits_date = not is_in_use and now < self._first_asked + DATE_WAIT_SECONDS
        return not self._awaits_date

    def postpone(self, now: float) -> None:
        self._used_at, self._loop_deadline = self._clock.steady(), now + IDLE_SECONDS
        self._date_deadline = -math.inf  # This makes the next check recompute it.

    def has_just_expired(self, now: float) -> bool:
        self._loop_deadline = self._loop_deadline or now + IDLE_SECONDS
        if now < self._loop_deadline and not self._is_past_date_deadline():
            return False
        self._date_deadline = self._loop_deadline = math.inf
        return True

    def _is_past_date_deadline(self) -> bool:
        """Return whether the deadline has passed, ignoring any correction of the date."""
        clock = self._clock
        if self._used_at is not None and clock.time() >= self._date_deadline:
            self._date_deadline = self._deadline_after(clock.origin() + self._used_at)
        return clock.time() >= self._date_deadline

    def _deadline_after(self, unix_time: float) -> float:
        evening_ends = start_of(day_of(unix_time) + 1) if self._clock.is_trusted() else math.inf
        return min(unix_time + IDLE_SECONDS, evening_ends)
