"""Keeps each try in class mode as a row. features/classroom shows them to the teacher."""

import os
import re
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from shutbox.play.classroom import Try
from shutbox.rules import check_choice, check_number
from shutbox.variants import OPERATIONS, SUM
from shutbox_firmware.store import dates, history, outbox, play_sessions, players, room
from shutbox_firmware.store.corruption import decoding
from shutbox_firmware.store.dates import LAST_EVENING

LATEST_TIME = 2**32
_LONGEST_LABEL = 20
_NUMBERS = re.compile(r"([1-9]\d?(\+[1-9]\d?){0,11})?")


@dataclass(frozen=True)
class TryRow:
    """This is a try as the table holds it, and as boxes send it."""

    id: str
    box: str  # In the table, it is empty for this box's own.
    number: int
    seconds: int
    player: str
    label: str  # A seat that is no player's goes by this, such as P1.
    lesson: int | None
    total: int
    is_right: bool
    dice: str = ""
    open: str = ""
    lids: str = ""
    operation: str | None = None  # None stands for a sum.
    undated: int | None = None

    def __post_init__(self) -> None:
        check_choice("a try's operation", self.operation or SUM, OPERATIONS)
        check_number("a try's number", self.number, 1, 2**61)
        check_number("a try's time", self.seconds, 0, LATEST_TIME)
        if self.undated is not None:
            check_number("a try's evening", self.undated, 1, LAST_EVENING)
        check_number("a try's lesson", 1 if self.lesson is None else self.lesson, 1, 999)
        check_number("a try's total", self.total, 0, 99)
        if not (
            all(re.fullmatch("[0-9a-f]{0,32}", id_) for id_ in (self.id, self.player))
            and all(_NUMBERS.fullmatch(text) for text in (self.dice, self.open, self.lids))
            and len(self.label) <= _LONGEST_LABEL
        ):
            raise ValueError("a try is not as any box makes them")


_NAMES = [field.name for field in fields(TryRow)]
COLUMNS = ", ".join(_NAMES)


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
        player = history.player_at(db, tried.seat, tried.is_a_teams, in_class=True)
        number = max(int((dates.current_clock().origin() + steady) * 1e6), _newest_own(db) + 1)
        moment = play_sessions.note_a_try(db, steady, number)
        row = TryRow(
            new_id(),
            "",
            number,
            moment.seconds % LATEST_TIME,
            player,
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
        _save(db, row)


def new_id() -> str:
    return os.urandom(8).hex()


def _newest_own(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT max(number) FROM tries WHERE box = ''").fetchone()[0] or 0)


def by_id(db: sqlite3.Connection, id_: str) -> TryRow | None:
    """Return the try as it is sent, with its box's name."""
    if not (cells := db.execute(f"SELECT {COLUMNS} FROM tries WHERE id = ?", [id_]).fetchone()):
        return None
    row = from_cells(*cells)
    return row if row.box else replace(row, box=room.place_of(db).box)


def take(db: sqlite3.Connection, row: TryRow) -> None:
    _save(db, replace(row, box="") if row.box == room.place_of(db).box else row)


def _save(db: sqlite3.Connection, row: TryRow) -> None:
    """Add a try, unless its player has been erased. A copy that is here can only gain a date."""
    if row.player and players.is_erased(db, row.player):
        return
    saved = db.execute(
        f"""INSERT INTO tries ({COLUMNS}) VALUES ({", ".join(f":{name}" for name in _NAMES)})
            ON CONFLICT (id) DO UPDATE SET (seconds, undated) = (:seconds, NULL)
            WHERE box != '' AND :undated IS NULL AND at IS NOT :seconds""",
        vars(row),
    )
    if saved.rowcount:
        outbox.add(db, "try", [row.id], only_for=row.box)
