"""Turns a match into a record that can be sent to another store, and saves one that has come.

Several boxes can have a share of one match: each plays its own seats in all-play, and two that
were copied from one card can each finish the match that was under way. Every share is a row, and
the later ones are `part_of` the first. A turn that is another row's is marked `elsewhere`.
"""

import sqlite3
from dataclasses import astuple, dataclass, replace

from shutbox.play.match import Match, is_a_persons_name
from shutbox.rules import check_number
from shutbox_firmware.store import history, outbox, play_sessions, room, rulings, state
from shutbox_firmware.store.corruption import Corrupt
from shutbox_firmware.store.dates import LAST_EVENING, LATEST_TIME, Moment, undated_number
from shutbox_firmware.store.history import TurnRow
from shutbox_firmware.store.rulings import Ruling

_PART = "#"  # A part's key is its box's name, this, and the match's key.


@dataclass(frozen=True)
class MatchRecord:
    heading: Match  # Its seats have labels and ids, and no names.
    box: str
    version: int
    started: Moment
    is_tonights: bool  # This is needed only on an undated evening.
    winner: int | None
    turns: tuple[TurnRow, ...]
    ruling: Ruling

    def __post_init__(self) -> None:
        """Refuse what would pass for damage to the store, or would put a name into it."""
        match = self.heading
        check_number("a match's version", self.version, 0, outbox.MAX_VERSION)
        check_number("a match's time", self.started.seconds, 0, LATEST_TIME)
        check_number("a match's evening", self.started.undated or 1, 1, LAST_EVENING)
        for seat in self.winner, self.ruling.winner:
            check_number("a winner", seat or 1, 1, len(match.seats))
        try:
            history.check_seats(match, [turn.seat for turn in self.turns])
            for turn in self.turns:
                turn.check()
        except Corrupt as error:
            raise ValueError(str(error)) from error
        has_a_name = any(is_a_persons_name(s.name, s.box, is_a_team=True) for s in match.seats)
        if has_a_name or _PART in match.key or not match.key:
            raise ValueError("a match is not as any box sends them")


def record_of(db: sqlite3.Connection, key: str) -> MatchRecord | None:
    """Return the match with that key, unless it has gone."""
    query = """SELECT id, box, version, seconds, evening, their_evening, winner
               FROM matches WHERE key = ?"""
    if not (found := db.execute(query, [key]).fetchone()):
        return None
    number, box, version, seconds, evening, their_evening, winner = found
    turns = history.turn_rows(db, number)
    if key == state.match_in_mid_throw(db):
        turns = [turn for turn in turns if turn.score is not None]
    return MatchRecord(
        replace(history.read_labelled(db, number), key=key.rpartition(_PART)[2]),
        box or room.place_of(db).box,
        version,
        Moment.on(their_evening or evening, seconds),
        not their_evening and evening < 0 and evening == play_sessions.now(db).evening,
        winner,
        tuple(turns),
        rulings.of_match(db, number),
    )


def take(db: sqlite3.Connection, record: MatchRecord) -> None:
    """Save whatever is news in the record. Taking it again changes nothing."""
    key, box = record.heading.key, "" if record.box == room.place_of(db).box else record.box
    parts = db.execute(
        """SELECT id, box, version, key FROM matches
           WHERE key = ?1 OR part_of = (SELECT id FROM matches WHERE key = ?1) ORDER BY id""",
        [key],
    ).fetchall()
    whole = parts[0][0] if parts else None
    old = next((part for part in parts if part[1] == box), None)
    if old and (old[2] >= record.version or old[3] == state.match_key(db)):
        rulings.take(db, old[0], record.ruling)
        return
    others = (history.turn_rows(db, part[0]) for part in parts if part is not old)
    counted = {astuple(turn)[:4] for turns in others for turn in turns if not turn.elsewhere}
    turns = [replace(t, elsewhere=t.elsewhere or astuple(t)[:4] in counted) for t in record.turns]
    if old or not all(turn.elsewhere for turn in turns):
        own_key = old[3] if old else f"{record.box}{_PART}{key}" if parts else key
        number = _write(db, record, own_key, box, turns, part_of=None if own_key == key else whole)
        whole = whole or number
    if whole:
        for ruling in rulings.of_match(db, whole), record.ruling:
            rulings.take(db, whole, ruling)


def _write(
    db: sqlite3.Connection,
    record: MatchRecord,
    key: str,
    box: str,
    turns: list[TurnRow],
    part_of: int | None,
) -> int:
    match, started = replace(record.heading, key=key), _start_here(db, record, box)
    number = history.write_heading(db, match, started, record.winner)
    history.count_dice(db, number, sign=-1)
    their_evening = record.started.evening if record.started.undated else None
    db.execute(
        """UPDATE matches SET (box, version, part_of, seconds, evening, their_evening)
           = (?, ?, ?, ?, ?, ?) WHERE id = ?""",
        [box, record.version, part_of, started.seconds, started.evening, their_evening, number],
    )
    db.execute("DELETE FROM turns WHERE match = ?", [number])
    history.write_turns(db, number, turns)
    history.write_seats(db, number, match.seats)
    history.count_dice(db, number)
    outbox.add(db, "match", [key], only_for="" if rulings.of_match(db, number).version else box)
    return number


def _start_here(db: sqlite3.Connection, record: MatchRecord, box: str) -> Moment:
    """Return when the match began. Each box numbers its own undated evenings."""
    if not record.started.undated:
        return record.started
    if record.is_tonights:
        play_sessions.note_a_throw(db)
        return play_sessions.now(db)
    query = "SELECT evening, seconds FROM matches WHERE their_evening = ? AND box = ?"
    if same := db.execute(query, [record.started.evening, box]).fetchone():
        return Moment.on(same[0], record.started.seconds if undated_number(same[0]) else same[1])
    return Moment(record.started.seconds, undated=play_sessions.last_undated(db) + 1)
