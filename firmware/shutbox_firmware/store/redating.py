"""Gives a stint's records their true times: by the clock once it is trusted, or by hand."""

import json
import sqlite3
from contextlib import suppress

from shutbox_firmware import codec
from shutbox_firmware.store import history, play_sessions, shared
from shutbox_firmware.store.dates import Clock, day_of
from shutbox_firmware.store.play_sessions import PlaySession

# An error below the first is left alone. One up to the second is drift, of which the earlier
# stints had little.
_UNNOTICED_SECONDS, _DRIFT_SECONDS = 60, 3600


def by_the_clock(db: sqlite3.Connection, clock: Clock, has_a_new_zone: bool) -> None:
    """Puts right all that was played since the box was switched on. The clock is trusted."""
    source, origin = clock.source(), round(clock.origin())
    for place, stint in enumerate(play_sessions.where(db, "boot = ?", clock.boot)):
        error = origin + stint.began - stint.starts
        if abs(error) > (_DRIFT_SECONDS if place else _UNNOTICED_SECONDS):
            move(db, stint, stint.starts + error, source)
        elif has_a_new_zone and not place:  # its times stand, but they may be of another evening
            move(db, stint, stint.starts, stint.dated_by)


def move(db: sqlite3.Connection, stint: PlaySession, starts: int, dated_by: str) -> None:
    seconds = starts - stint.starts
    matches = db.execute(
        "SELECT id, started FROM matches WHERE id BETWEEN ? AND ?",
        [stint.first_match, stint.last_match],
    )
    for number, started in matches.fetchall():
        history.move_match(db, number, int(started) + seconds)
    db.execute(
        "UPDATE tries SET at = at + ? WHERE box = '' AND number BETWEEN ? AND ?",
        [seconds, stint.first_try, stint.last_try],
    )
    for id_ in stint.nights.split():
        if night := shared.competition(db, id_):
            with suppress(ValueError, TypeError, KeyError):  # it is garbled
                _move_night(db, night, stint, seconds)
    play_sessions.keep(db, stint._replace(starts=starts, dated_by=dated_by))


def _move_night(
    db: sqlite3.Connection, night: shared.CompetitionRow, stint: PlaySession, seconds: int
) -> None:
    """It may have been started in one stint, and last changed in another."""
    doc = json.loads(night.doc)
    for key in "started", "changed":
        if stint.starts <= doc[key] <= stint.ends:
            doc[key] += seconds
    shared.put_competition(db, night.id, day_of(doc["started"]), night.season, codec.dumps(doc))
