"""A box that does not know the date takes it from one that does, or from a teacher's laptop."""

import math
import os
from contextlib import suppress
from dataclasses import dataclass

from shutbox.rules import check_number
from shutbox_firmware.link import messages
from shutbox_firmware.link.exchange import Exchange, Publish, Received
from shutbox_firmware.store.dates import EARLIEST_TIME, LATEST_TIME, Clock

_ASK_SECONDS, _ASK_AGAIN_SECONDS = 10.0, 60.0
_FRESH_SECONDS = 5.0
_NEAR_ENOUGH_SECONDS = 60


@dataclass(frozen=True)
class When:
    number: int  # The reply must quote it, so that a late reply is not taken for the time.

    def __post_init__(self) -> None:
        check_number("its number", self.number, 0, 1 << 53)


@dataclass(frozen=True)
class Now:
    number: int
    unix_time: int

    def __post_init__(self) -> None:
        check_number("its time", self.unix_time, EARLIEST_TIME, LATEST_TIME)


class DateSharing(Exchange):
    """A box that has taken the date keeps asking the box that gave it, which may be corrected.

    It does not pass the date on, so that a wrong one cannot go round the room.
    """

    def __init__(self, clock: Clock, here: str, publish: Publish) -> None:
        self._clock, self._here, self._publish = clock, here, publish
        self._asked: When | None = None
        self._asked_at = -math.inf
        self._giver = ""
        self._given_origin = 0.0

    def topics(self) -> list[str]:
        return ["when/+", f"now/{self._here}/+"]

    @property
    def _has_its_own_date(self) -> bool:
        """Return whether the date is trusted, and is not just the one that another box gave."""
        clock = self._clock
        is_as_given = abs(clock.origin() - self._given_origin) < _NEAR_ENOUGH_SECONDS
        is_borrowed = self._giver and is_as_given and clock.source() == "given"
        return clock.is_trusted() and not is_borrowed

    def receive(self, message: Received, now: float) -> None:
        if message.box == self._here:
            return
        if message.kind == "when":
            self._answer(message.box, messages.decode(When, message.payload))
            return
        told = messages.decode(Now, message.payload)
        if self._asked == When(told.number) and now < self._asked_at + _FRESH_SECONDS:
            self._take(message.box, told.unix_time)

    def _answer(self, box: str, asked: When) -> None:
        unix_time = round(self._clock.time())
        if self._has_its_own_date and EARLIEST_TIME <= unix_time <= LATEST_TIME:
            self._publish(f"now/{box}/{self._here}", Now(asked.number, unix_time))

    def _take(self, box: str, unix_time: int) -> None:
        clock = self._clock
        if clock.is_trusted():
            is_news = box == self._giver and abs(unix_time - clock.time()) > _NEAR_ENOUGH_SECONDS
            if self._has_its_own_date or not is_news:
                return
        self._asked = None  # Only the first answer counts.
        with suppress(OSError):  # The settings page says if the clock cannot be set.
            clock.set(unix_time)
            self._giver, self._given_origin = box, unix_time - clock.steady()

    def step(self, now: float) -> None:
        if now < self._asked_at + _ASK_SECONDS:
            return
        if self._clock.is_trusted() and now < self._asked_at + _ASK_AGAIN_SECONDS:
            return
        self._asked_at = now
        if not self._has_its_own_date:
            self._asked = When(int.from_bytes(os.urandom(6)))
            self._publish(f"when/{self._here}", self._asked)
