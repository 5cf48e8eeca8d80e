"""Dates the records since the boot once the clock is trusted, and again whenever it is set."""

import math
import sqlite3
from typing import Literal

from shutbox_firmware.store import redating
from shutbox_firmware.store.dates import Clock

Change = Literal["nothing", "the clock", "the records"]


class ClockFollower:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # These are the clock's origin and zone from when the records were last dated.
        self._origin, self._zone = math.inf, clock.zone()
        self._may_be_undated = False

    def look_again(self) -> None:
        """Check the records at the next step, since an edit or a restore can bring undated ones."""
        self._may_be_undated = True

    def follow(self, db: sqlite3.Connection | None) -> Change:
        """Date the records if need be, and return what changed. Without `db` it waits for one."""
        clock = self._clock
        if not (clock.boot and clock.is_trusted()):
            return "nothing"
        clock.keep_the_module_right()
        origin, zone = clock.origin(), clock.zone()  # The zone is set first, so it is read last.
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
