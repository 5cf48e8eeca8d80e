"""Gives a play session's records their true times, from the clock or from the admin."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import replace

from shutbox_firmware import codec
from shutbox_firmware.store import competitions, history, outbox, play_sessions
from shutbox_firmware.store.dates import Clock, Moment, day_of, undated_evening
from shutbox_firmware.store.play_sessions import PlaySession

# A smaller error than the first is left alone. One up to the second is the clock's drift, which
# hardly affected the sessions before the latest.
_UNNOTICED_SECONDS, _DRIFT_SECONDS = 60, 3600


def by_the_clock(db: sqlite3.Connection, clock: Clock, has_a_new_zone: bool) -> None:
    """Date all that was played since the box was switched on. The clock must be trusted."""
    source, origin = clock.source(), round(clock.origin())
    for age, session in enumerate(play_sessions.where(db, "boot = ?", clock.boot)):
        starts, tolerance = origin + session.began, _DRIFT_SECONDS if age else _UNNOTICED_SECONDS
        if session.starts is None or abs(starts - session.starts) > tolerance:
            move(db, session, starts, source)
        elif has_a_new_zone and not age:  # Its times stand, but may be of another evening.
            move(db, session, session.starts, session.dated_by)


def move(db: sqlite3.Connection, session: PlaySession, starts: int, dated_by: str) -> None:
    """Make the session start at that Unix time, and move its records with it."""
    shift = starts - session.start.seconds
    # Other boxes' matches move too, if they were filed under this evening for want of a date.
    # The box's own older records do not, though they may have come back during the session.
    span = vars(session) | {
        "start": session.start.seconds,
        "end": session.end.seconds,
        "undated": session.start.undated,
        "evening": undated_evening(session.number),
    }
    for number, key, seconds, box in db.execute(
        """SELECT id, key, seconds, box FROM matches
           WHERE id BETWEEN :first_match AND :last_match AND box = '' AND their_evening IS NULL
                   AND seconds BETWEEN :start AND :end
               OR their_evening IS NOT NULL AND evening = :evening""",
        span,
    ).fetchall():
        history.move_match(db, number, Moment(seconds + shift))
        if not box:
            history.mark_as_changed(db, key)
    moved = db.execute(
        """UPDATE tries SET seconds = seconds + :shift, undated = NULL
           WHERE box = '' AND number BETWEEN :first_try AND :last_try
               AND seconds BETWEEN :start AND :end AND undated IS :undated RETURNING id""",
        span | {"shift": shift},
    )
    outbox.add(db, "try", [id_ for (id_,) in moved.fetchall()])
    for id_ in session.nights.split():
        if night := competitions.by_id(db, id_):
            with suppress(ValueError, TypeError, KeyError):  # Another box may have written it.
                _move_night(db, night, session, shift)
    play_sessions.save(db, replace(session, starts=starts, dated_by=dated_by))


def _move_night(
    db: sqlite3.Connection, night: competitions.CompetitionRow, session: PlaySession, shift: int
) -> None:
    """Move a night's start and its last change, either of which may be in another session."""
    doc, evening = json.loads(night.doc), night.evening
    if session.includes(Moment.on(evening, doc["started"])):
        doc["started"] += shift
        evening = day_of(doc["started"])
    if session.includes(Moment(doc["changed"], doc.get("changed_undated"))):
        doc |= {"changed": doc["changed"] + shift, "changed_undated": None}
    competitions.put(db, night.id, evening, night.season, codec.dumps(doc), by_the_admin=False)
