"""Notes by the steady clock when records were made, so that their date can be given or corrected.

A play session is play with no long break and no switching off. If the date is unknown, each is an
undated evening of its own. A computer's clock is never wrong, so it keeps no sessions.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, replace

from shutbox_firmware.store import dates
from shutbox_firmware.store.dates import Clock, Moment

_BREAK_SECONDS = 6 * 3600
_LONGEST_UNDATED_SECONDS = 23 * 3600  # An evening must fit in the day that it is later given.
_NOTED_EVERY_SECONDS = 10 * 60  # This spares the card a write for each throw.


@dataclass(frozen=True)
class PlaySession:
    """This is a row of `play_sessions`, whose columns schema.py describes."""

    id: int | None  # It is None until the session is saved.
    boot: str
    began: int
    ended: int
    starts: int | None
    dated_by: str
    number: int = 0
    first_match: int = 0
    last_match: int = 0
    first_try: int = 0
    last_try: int = 0
    nights: str = ""

    @property
    def is_dated(self) -> bool:
        return self.starts is not None

    @property
    def start(self) -> Moment:
        return self.moment_at(self.began)

    @property
    def end(self) -> Moment:
        return self.moment_at(self.ended)

    def moment_at(self, steady: float) -> Moment:
        elapsed = max(0, int(steady) - self.began)
        if self.starts is None:
            return Moment(elapsed, undated=self.number)
        return Moment(self.starts + elapsed)

    def includes(self, moment: Moment) -> bool:
        start, end = self.start, self.end
        return moment.undated == start.undated and start.seconds <= moment.seconds <= end.seconds


def where(
    db: sqlite3.Connection, condition: str, *values: object, most: int = -1
) -> list[PlaySession]:
    """Return the sessions that meet an SQL condition, with the newest first."""
    query = f"SELECT * FROM play_sessions WHERE {condition} ORDER BY id DESC LIMIT {most}"
    return [PlaySession(*row) for row in db.execute(query, values).fetchall()]


def save(db: sqlite3.Connection, session: PlaySession) -> None:
    row = astuple(session)
    db.execute(f"REPLACE INTO play_sessions VALUES ({', '.join('?' * len(row))})", row)


def _session_at(db: sqlite3.Connection, clock: Clock, steady: float) -> PlaySession:
    """Return the session that play at that time belongs to, which may be a new one."""
    last, began = next(iter(where(db, "1", most=1)), None), int(steady)
    if last and last.boot == clock.boot and _continues(last, began):
        return last
    source = clock.source()  # It is read before the origin, since a clock is set and then trusted.
    if source == "unknown":
        return PlaySession(None, clock.boot, began, began, None, source, last_undated(db) + 1)
    starts = max(0, round(clock.origin() + began))
    return PlaySession(None, clock.boot, began, began, starts, source)


def last_undated(db: sqlite3.Connection) -> int:
    """Return the highest number of an undated evening, even if a rescue has lost its session."""
    query = """SELECT -min(evening) FROM matches
               WHERE rule_set IN (SELECT id FROM rule_sets) AND evening < 0"""
    last_played = int(db.execute(query).fetchone()[0] or 0)
    return max([last_played, *(session.number for session in where(db, "number", most=1))])


def _continues(session: PlaySession, steady: int) -> bool:
    has_room = session.is_dated or steady - session.began < _LONGEST_UNDATED_SECONDS
    return has_room and steady - session.ended < _BREAK_SECONDS


def _extended(session: PlaySession, steady: float) -> PlaySession:
    return replace(session, ended=max(session.ended, int(steady)))


def now(db: sqlite3.Connection) -> Moment:
    """Return the moment that a record would have if it were made now."""
    clock = dates.current_clock()
    if clock.is_trusted():
        return Moment(int(clock.time()))
    steady = clock.steady()
    return _session_at(db, clock, steady).moment_at(steady)


def note_a_try(db: sqlite3.Connection, steady: float, number: int) -> Moment:
    """Add the try with that number to its session, and return its moment."""
    clock = dates.current_clock()
    if not clock.boot:
        return Moment(int(steady))
    session = _extended(_session_at(db, clock, steady), steady)
    save(db, replace(session, first_try=session.first_try or number, last_try=number))
    return session.moment_at(steady)


def note_a_change(db: sqlite3.Connection, night: str) -> Moment:
    """Note that the competition with that id is being changed now, and return the moment."""
    clock = dates.current_clock()
    steady = clock.steady()
    if not clock.boot:
        return Moment(int(steady))
    session = _extended(_session_at(db, clock, steady), steady)
    if night not in session.nights:
        session = replace(session, nights=f"{session.nights} {night}")
    save(db, session)
    return session.moment_at(steady)


@contextmanager
def noting_a_match(db: sqlite3.Connection, steady: float) -> Iterator[Moment]:
    """Yield a match's moment. If the block writes it as a new match, it joins its session."""
    clock = dates.current_clock()
    if not clock.boot:
        yield Moment(int(steady))
        return
    session, before = _session_at(db, clock, steady), _newest_match(db)
    yield session.moment_at(steady)
    if (newest := _newest_match(db)) > before:
        session = replace(session, first_match=session.first_match or newest, last_match=newest)
        save(db, _extended(session, steady))


def _newest_match(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT max(id) FROM matches").fetchone()[0] or 0)


def note_a_throw(db: sqlite3.Connection) -> None:
    """Extend the session, so that a long match is not taken for a break."""
    clock = dates.current_clock()
    if clock.boot:
        steady = clock.steady()
        session = _session_at(db, clock, steady)
        if session.id is None or steady > session.ended + _NOTED_EVERY_SECONDS:
            save(db, _extended(session, steady))
