"""Which records were made when, by the steady clock, so that their date can be put right.

A stint is play with no long break, and no switching off. Each is an evening of its own if the date
is not known. A computer's clock is never wrong, so it leaves none.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from shutbox_firmware.store import dates as clocks
from shutbox_firmware.store.dates import Clock

_BREAK_SECONDS = 6 * 3600
_LONGEST_SECONDS = 23 * 3600  # an undated evening must fit in its day
_NOTED_EVERY_SECONDS = 10 * 60  # to spare the card a write for each throw


class PlaySession(NamedTuple):
    """As in the table."""

    id: int | None  # none until it is kept
    boot: str
    began: int
    ended: int
    starts: int
    dated_by: str
    number: int = 0
    first_match: int = 0
    last_match: int = 0
    first_try: int = 0
    last_try: int = 0
    nights: str = ""

    @property
    def day(self) -> int:
        return clocks.day_of(self.starts)

    @property
    def ends(self) -> int:
        return self.time_at(self.ended)

    @property
    def is_dated(self) -> bool:
        return self.dated_by != "unknown"

    def time_at(self, steady: float) -> int:
        return self.starts + max(0, int(steady) - self.began)


def where(
    db: sqlite3.Connection, condition: str, *values: object, most: int = -1
) -> list[PlaySession]:
    """Newest first, without any that is garbled."""
    query = f"SELECT * FROM stints WHERE {condition} ORDER BY id DESC LIMIT {most}"
    return [PlaySession._make(row) for row in db.execute(query, values).fetchall()]


def keep(db: sqlite3.Connection, stint: PlaySession) -> None:
    db.execute(f"REPLACE INTO stints VALUES ({', '.join('?' * len(stint))})", stint)


def _latest(db: sqlite3.Connection) -> PlaySession | None:
    return next(iter(where(db, "1", most=1)), None)


def _at(db: sqlite3.Connection, clock: Clock, steady: float) -> PlaySession:
    """The one that play at that moment belongs to, which may be a new one."""
    last, began = _latest(db), int(steady)
    if last and last.boot == clock.boot and _goes_on(last, began):
        return last
    source = clock.source()  # before the origin, since a clock is set before it is trusted
    unix_time = max(0, round(clock.origin() + began))
    stint = PlaySession(None, clock.boot, began, began, unix_time, source)
    if stint.is_dated:
        return stint
    number = min(_last_undated_number(db) + 1, clocks.MOST_UNDATED)
    return stint._replace(number=number, starts=int(clocks.start_of(clocks.undated_day(number))))


def _last_undated_number(db: sqlite3.Connection) -> int:
    """By the matches too, in case a damaged store has lost a stint."""
    query = """SELECT max(day) FROM matches WHERE rule_set IN (SELECT id FROM rule_sets)
               AND day BETWEEN ? AND ?"""
    days = clocks.undated_day(1), clocks.undated_day(clocks.MOST_UNDATED)
    last_played = clocks.undated_number(int(db.execute(query, days).fetchone()[0] or 0))
    return max([last_played, *(stint.number for stint in where(db, "number", most=1))])


def _goes_on(stint: PlaySession, steady: int) -> bool:
    has_room = stint.time_at(steady) - clocks.start_of(stint.day) < _LONGEST_SECONDS
    return steady - stint.ended < _BREAK_SECONDS and (stint.is_dated or has_room)


def _going_on_until(stint: PlaySession, steady: float) -> PlaySession:
    return stint._replace(ended=max(stint.ended, int(steady)))


def now(db: sqlite3.Connection) -> float:
    """In Unix time, as a record that was made now would have it."""
    clock = clocks.in_use()
    if clock.is_trusted():
        return clock.time()
    steady = clock.steady()
    return _at(db, clock, steady).time_at(steady)


def time_of_a_try(db: sqlite3.Connection, steady: float, number: int) -> int:
    clock = clocks.in_use()
    if not clock.boot:
        return int(steady)
    stint = _going_on_until(_at(db, clock, steady), steady)
    keep(db, stint._replace(first_try=stint.first_try or number, last_try=number))
    return stint.time_at(steady)


def time_of_a_change(db: sqlite3.Connection, night: str) -> int:
    """Of one that is made now, to the competition with that id."""
    clock = clocks.in_use()
    steady = clock.steady()
    if not clock.boot:
        return int(steady)
    stint = _going_on_until(_at(db, clock, steady), steady)
    keep(db, stint if night in stint.nights else stint._replace(nights=f"{stint.nights} {night}"))
    return stint.time_at(steady)


@contextmanager
def time_of_a_match(db: sqlite3.Connection, steady: float) -> Iterator[int]:
    """The match is written in the block. If it proves to be a new one, it joins a stint."""
    clock = clocks.in_use()
    if not clock.boot:
        yield int(steady)
        return
    stint, before = _at(db, clock, steady), _newest_match(db)
    yield stint.time_at(steady)
    if (newest := _newest_match(db)) > before:
        stint = stint._replace(first_match=stint.first_match or newest, last_match=newest)
        keep(db, _going_on_until(stint, steady))


def _newest_match(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT max(id) FROM matches").fetchone()[0] or 0)


def note_a_throw(db: sqlite3.Connection) -> None:
    """So that a long match is not taken for a break."""
    clock = clocks.in_use()
    if clock.boot:
        steady = clock.steady()
        stint = _at(db, clock, steady)
        if stint.id is None or steady > stint.ended + _NOTED_EVERY_SECONDS:
            keep(db, _going_on_until(stint, steady))
