"""Once the clock is trusted, and whenever it is set, the records since the boot are put right."""

import math
import sqlite3
from typing import Literal

from shutbox_firmware.store import redating
from shutbox_firmware.store.dates import Clock

Change = Literal["nothing", "the clock", "the records"]


class ClockFollower:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # The clock's origin and its zone, when the store was last put right by them.
        self._origin, self._zone = math.inf, clock.zone()
        self._may_be_undated = False

    def look_again(self) -> None:
        """After an edit or a restore, which can bring undated records."""
        self._may_be_undated = True

    def follow(self, db: sqlite3.Connection | None) -> Change:
        """If the store cannot be written, it is tried again the next time."""
        clock = self._clock
        if not (clock.boot and clock.is_trusted()):
            return "nothing"
        clock.keep_the_module_right()
        origin, zone = clock.origin(), clock.zone()  # in this order, since the zone is set first
        was_set = abs(origin - self._origin) > 1 or zone != self._zone
        if not (db and (was_set or self._may_be_undated)):
            return "nothing"
        with db:
            changes_before = db.total_changes
            redating.by_the_clock(db, clock, has_a_new_zone=zone != self._zone)
        self._origin, self._zone, self._may_be_undated = origin, zone, False
        if db.total_changes != changes_before:
            return "the records"
        return "the clock" if was_set else "nothing"
