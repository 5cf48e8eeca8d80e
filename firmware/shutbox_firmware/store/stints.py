"""Which records were made when, by the steady clock, so that their date can be put right.

A stint is play with no long break, and no switching off. Each is an evening of its own if the date
is not known. A computer's clock is never wrong, so it leaves none.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from shutbox_firmware.store import clock as clocks
from shutbox_firmware.store.clock import Clock

_BREAK_SECONDS = 6 * 3600
_LONGEST_SECONDS = 23 * 3600  # an undated evening must fit in its day
# Play that stopped this soon before the power went, and went on this soon after, was cut short.
_CUT_SHORT_SECONDS = 10 * 60
_NUMBERS = ("began", "ended", "ended_at", "starts", "number", "first_match", "last_match")
_IS_SOUND = " AND ".join(
    [
        *(f"{column} BETWEEN 0 AND 1e10 AND typeof({column}) = 'integer'" for column in _NUMBERS),
        "typeof(boot) = 'text' AND typeof(nights) = 'text' AND typeof(dated_by) = 'text'",
    ]
)


class Stint(NamedTuple):
    """As in the table."""

    id: int | None  # none until it is kept
    boot: str
    began: int
    ended: int
    ended_at: int
    starts: int
    dated_by: str
    number: int = 0
    first_match: int = 0
    last_match: int = 0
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


def where(db: sqlite3.Connection, condition: str, *values: object, most: int = -1) -> list[Stint]:
    """Newest first, without any that is garbled."""
    query = f"SELECT * FROM stints WHERE {_IS_SOUND} AND {condition} ORDER BY id DESC LIMIT {most}"
    return [Stint._make(row) for row in db.execute(query, values).fetchall()]


def keep(db: sqlite3.Connection, stint: Stint) -> None:
    db.execute(f"REPLACE INTO stints VALUES ({', '.join('?' * len(stint))})", stint)


def _latest(db: sqlite3.Connection) -> Stint | None:
    return next(iter(where(db, "1", most=1)), None)


def _at(db: sqlite3.Connection, clock: Clock, steady: float) -> Stint:
    """The one that play at that moment belongs to, which may be a new one."""
    last, began = _latest(db), int(steady)
    if last and last.boot == clock.boot and _goes_on(last, began):
        return last
    source = clock.source()  # before the origin, since a clock is set before it is trusted
    unix_time = max(0, round(clock.origin() + began))
    stint = Stint(None, clock.boot, began, began, unix_time, unix_time, source)
    if stint.is_dated:
        return stint
    highest = next((each.number for each in where(db, "number", most=1)), 0)
    number = min(highest + 1, clocks.MOST_UNDATED)
    return stint._replace(number=number, starts=int(clocks.start_of(clocks.undated_day(number))))


def _goes_on(stint: Stint, steady: int) -> bool:
    has_room = stint.time_at(steady) - clocks.start_of(stint.day) < _LONGEST_SECONDS
    return steady - stint.ended < _BREAK_SECONDS and (stint.is_dated or has_room)


def _going_on_until(stint: Stint, clock: Clock, steady: float) -> Stint:
    ended = max(stint.ended, int(steady))
    return stint._replace(ended=ended, ended_at=max(0, int(clock.origin()) + ended))


def now(db: sqlite3.Connection) -> float:
    """In Unix time, as a record that was made now would have it."""
    clock = clocks.in_use()
    if clock.is_trusted():
        return clock.time()
    steady = clock.steady()
    return _at(db, clock, steady).time_at(steady)


def time_of_a_record(db: sqlite3.Connection, steady: float, night: str = "") -> int:
    """For a try, or for a change to that competition's night."""
    clock = clocks.in_use()
    if not clock.boot:
        return int(steady)
    stint = _going_on_until(_at(db, clock, steady), clock, steady)
    nights = stint.nights if night in stint.nights else f"{stint.nights} {night}"
    keep(db, stint._replace(nights=nights))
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
        keep(db, _going_on_until(stint, clock, steady))


def _newest_match(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT max(id) FROM matches WHERE id < 1e10").fetchone()[0] or 0)


def note_a_throw(db: sqlite3.Connection) -> None:
    """Play has gone on in the newest match."""
    clock = clocks.in_use()
    if not clock.boot:
        return
    steady, last = clock.steady(), _latest(db)
    stint = _at(db, clock, steady)
    if last and stint.id is None and not stint.is_dated and _was_cut_short(last, clock):
        stint = stint._replace(number=last.number, starts=last.ends + 1)
    keep(db, _going_on_until(stint, clock, steady))


def _was_cut_short(last: Stint, clock: Clock) -> bool:
    """Whether an undated evening lost its power in mid-play, and goes on.

    A Pi's clock starts again from about when the power went, which tells how long the box had
    been left alone. Nothing tells how long it was off, so the two stints stay apart in the table.
    """
    is_prompt = max(clock.origin() - last.ended_at, clock.steady()) < _CUT_SHORT_SECONDS
    return is_prompt and last.boot != clock.boot and not last.is_dated and _goes_on(last, last.ended)
