"""Keeps each try in class mode as a row. features/classroom shows them to the teacher."""

import json
import os
import re
import sqlite3
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from shutbox.play.classroom import Markbook, Tally, Try
from shutbox.play.options import clean_name
from shutbox.rules import check_choice, check_number
from shutbox.variants import OPERATIONS, SUM
from shutbox_firmware import codec
from shutbox_firmware.store import dates, history, play_sessions, players
from shutbox_firmware.store.corruption import decoding
from shutbox_firmware.store.dates import LAST_EVENING, Moment

MOST_COPIES = 500_000  # This limits the copies of other boxes' tries.
_MOST_OLD_MARKS = 200_000  # Only a garbled count comes near this.
_LATEST_TIME = 2**32
_NUMBERS = re.compile(r"([1-9]\d?(\+[1-9]\d?){0,11})?")


@dataclass(frozen=True)
class TryRow:
    """This is a try as the table holds it, and as boxes send it."""

    id: str
    number: int
    seconds: int
    player: str
    name: str
    lesson: int | None
    total: int
    is_right: bool
    dice: str = ""
    open: str = ""
    lids: str = ""
    operation: str | None = None  # None stands for a sum.
    undated: int | None = None

    @property
    def moment(self) -> Moment:
        return Moment(self.seconds, self.undated)

    def __post_init__(self) -> None:
        check_choice("a try's operation", self.operation or SUM, OPERATIONS)
        check_number("a try's number", self.number, 1, 2**62)
        check_number("a try's time", self.seconds, 0, _LATEST_TIME)
        if self.undated is not None:
            check_number("a try's evening", self.undated, 1, LAST_EVENING)
        check_number("a try's lesson", 1 if self.lesson is None else self.lesson, 1, 999)
        check_number("a try's total", self.total, 0, 99)
        if not (
            all(re.fullmatch("[0-9a-f]{0,32}", id_) for id_ in (self.id, self.player))
            and all(_NUMBERS.fullmatch(text) for text in (self.dice, self.open, self.lids))
            and clean_name(self.name) == self.name
        ):
            raise ValueError("a try is not as any box makes them")


_NAMES = [field.name for field in fields(TryRow)]
COLUMNS = ", ".join(_NAMES)


def as_sent(row: TryRow, box: str) -> TryRow:
    """Return the try without a person's name, so that no name that was erased can come back."""
    is_a_persons = row.player or players.is_a_persons_name(row.name, box, is_a_team=True)
    return replace(row, name="") if is_a_persons else row


def numbers_in(text: str) -> tuple[int, ...]:
    return tuple(int(number) for number in text.split("+") if number)


def _as_text(numbers: Iterable[int]) -> str:
    return "+".join(map(str, numbers))


def from_cells(*cells: Any) -> TryRow:
    with decoding("a try"):
        row = TryRow(*cells)
        return replace(row, is_right=bool(row.is_right))


def add_own(db: sqlite3.Connection, tries: Iterable[tuple[Try, float]]) -> None:
    """Save this box's tries, each of which comes with its time by the steady clock."""
    for tried, steady in tries:
        player = history.player_at(db, tried.seat, tried.is_a_teams)
        if tried.seat.player and not player:
            continue  # The player has been erased.
        number = max(int((dates.current_clock().origin() + steady) * 1e6), newest_own(db) + 1)
        moment = play_sessions.note_a_try(db, steady, number)
        row = TryRow(
            _new_id(),
            number,
            moment.seconds % _LATEST_TIME,
            player or "",
            "" if player else tried.seat.name,
            tried.lesson,
            tried.total,
            tried.right,
            _as_text(tried.dice),
            _as_text(sorted(tried.open)),
            _as_text(sorted(tried.lids)),
            None if tried.operation == SUM else tried.operation,
            moment.undated,
        )
        _insert(db, "", [row])


def _new_id() -> str:
    return os.urandom(8).hex()


def _insert(db: sqlite3.Connection, box: str, rows: Iterable[TryRow]) -> None:
    insert = f"INSERT OR IGNORE INTO tries (box, {COLUMNS}) VALUES (?{', ?' * len(_NAMES)})"
    db.executemany(insert, [(box, *vars(row).values()) for row in rows])


def newest_own(db: sqlite3.Connection) -> int:
    query = "SELECT number FROM tries WHERE box = '' ORDER BY number DESC LIMIT 1"
    return int(db.execute(f"SELECT ({query})").fetchone()[0] or 0)


def own_after(db: sqlite3.Connection, number: int, most: int) -> tuple[list[TryRow], int]:
    """Return this box's next tries, and the last one's number, or the newest if there are none."""
    query = f"SELECT {COLUMNS} FROM tries WHERE box = '' AND number > ? ORDER BY number LIMIT ?"
    rows = [from_cells(*cells) for cells in db.execute(query, [number, most]).fetchall()]
    return rows, rows[-1].number if rows else newest_own(db)


def collected(db: sqlite3.Connection) -> dict[str, int]:
    """Return, for each box, the number of the last try that has been copied from it."""
    return dict(db.execute("SELECT * FROM collected").fetchall())


def before_the_undated_copies(db: sqlite3.Connection) -> dict[str, int]:
    """Return `collected`, wound back to each box's last undated evening, which may be dated now."""
    query = """SELECT box, min(number) - 1 FROM tries WHERE box != '' AND undated IS NOT NULL
               GROUP BY box, undated ORDER BY 2"""
    return collected(db) | dict(db.execute(query).fetchall())


def add_copies(db: sqlite3.Connection, box: str, rows: Iterable[TryRow], up_to: int) -> None:
    """Save another box's tries, except those of erased players, which that box may still have."""
    kept = []
    for row in (as_sent(row, box) for row in rows):
        if person := players.by_id(db, row.player):
            kept.append(replace(row, player=person.id))
        elif not players.is_erased(db, row.player):
            kept.append(row)
    _insert(db, box, kept)
    db.executemany(
        """UPDATE tries SET seconds = ?1, undated = ?2
           WHERE id = ?3 AND box = ?4 AND (seconds, undated) IS NOT (?1, ?2)""",
        [(row.seconds, row.undated, row.id, box) for row in kept],
    )
    db.execute("REPLACE INTO collected VALUES (?, ?)", [box, up_to])


def drop_the_oldest_copies(db: sqlite3.Connection) -> None:
    """Delete the copies that are over the limit. Their own boxes still have them."""
    if db.execute("SELECT count(*) FROM tries").fetchone()[0] > MOST_COPIES:
        oldest = "SELECT rowid FROM tries WHERE box != '' ORDER BY number DESC LIMIT -1 OFFSET ?"
        db.execute(f"DELETE FROM tries WHERE rowid IN ({oldest})", [MOST_COPIES])


def convert_old_marks(db: sqlite3.Connection) -> None:
    """Make a try of each mark in the saved game, which is all that formats 1 to 4 kept."""
    rows: list[tuple[object, ...]] = []
    for tally in (each for each in _saved_tallies(db) if each.operation == SUM):
        player, at = _player_called(db, tally.group), _time_of_lesson(db, tally.lesson)
        name = "" if player else tally.group
        for is_right, count in (True, tally.right), (False, tally.wrong):
            mark = at, player, name, tally.lesson, tally.total, is_right
            for _ in range(min(count, _MOST_OLD_MARKS - len(rows))):
                rows.append((_new_id(), len(rows) + 1, *mark))
    db.executemany("INSERT INTO tries VALUES (?, '', ?, ?, ?, ?, ?, ?, ?, '', '', '')", rows)


def _saved_tallies(db: sqlite3.Connection) -> tuple[Tally, ...]:
    [text] = db.execute("SELECT (SELECT game FROM state)").fetchone()
    with suppress(ValueError, TypeError, KeyError, RecursionError):  # A rescue migrates a bad game.
        return codec.build(Markbook, json.loads(text)["markbook"]).tallies
    return ()


def _player_called(db: sqlite3.Connection, name: str) -> str:
    query = "SELECT player FROM seats WHERE name = ? ORDER BY match DESC LIMIT 1"
    seat = db.execute(query, [name]).fetchone()
    person = players.by_id(db, seat[0]) if seat else players.meant_by(db, name)
    return person.id if person else ""


def _time_of_lesson(db: sqlite3.Connection, lesson: int | None) -> int:
    """Return when the last match of that lesson began."""
    query = f"""SELECT started FROM matches
                WHERE classroom GLOB ? AND started BETWEEN 0 AND {_LATEST_TIME}
                ORDER BY id DESC LIMIT 1"""
    found = db.execute(query, [f'*"lesson":{json.dumps(lesson)}[,}}]*']).fetchone()
    return int(found[0] if found else time.time())
