"""Supports the tables that linked boxes keep alike, which are players and competitions.

A row is replaced whole by a newer one. Each change raises its clock, and takes a random stamp that
settles a tie, so every box comes to the same rows in whatever order it hears of them.
"""

import os
import re
import sqlite3
from dataclasses import astuple, dataclass
from typing import Any

from shutbox.rules import check_number
from shutbox_firmware.store.corruption import decoding
from shutbox_firmware.store.dates import LAST_EVENING

MOST_DOC_BYTES = 48_000
ID_LENGTH = 12
_LONGEST_SEASON = 200
COMPETITION_COLUMNS = "id, clock, stamp, evening, season, doc"


@dataclass(frozen=True)
class CompetitionRow:
    """Only the box that runs a competition changes its row."""

    id: str
    clock: int
    stamp: int
    evening: int
    season: str
    doc: str  # This is JSON, with players' ids and never their names.

    def __post_init__(self) -> None:
        check_row(self.id, self.clock, self.stamp)
        check_number("a competition's evening", abs(self.evening), 1, LAST_EVENING)
        if len(self.doc.encode()) + len(self.season) > MOST_DOC_BYTES + _LONGEST_SEASON:
            raise ValueError("a competition is bigger than any box makes it")


def check_row(id_: str, *numbers: int) -> None:
    if not re.fullmatch(f"[0-9a-f]{{{ID_LENGTH}}}", id_) or not all(
        0 <= n < 2**62 for n in numbers
    ):
        raise ValueError("a row's id or clock is not as any box makes them")


def new_id() -> str:
    return os.urandom(ID_LENGTH // 2).hex()


def new_stamp() -> int:
    return int.from_bytes(os.urandom(4))


def put_competition(db: sqlite3.Connection, id_: str, evening: int, season: str, doc: str) -> None:
    """Save this box's change to a competition, whose id came from `new_id`."""
    if len(doc.encode()) > MOST_DOC_BYTES:
        raise ValueError("the competition has grown too big to keep")
    [clock] = db.execute("SELECT (SELECT clock FROM competitions WHERE id = ?)", [id_]).fetchone()
    take_competition(db, CompetitionRow(id_, (clock or 0) + 1, new_stamp(), evening, season, doc))


def take_competition(db: sqlite3.Connection, row: CompetitionRow) -> None:
    """Save the row, unless the one that is already here is as new."""
    db.execute(
        """REPLACE INTO competitions SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE NOT EXISTS
           (SELECT 1 FROM competitions WHERE id = ?1 AND (clock, stamp) >= (?2, ?3))""",
        astuple(row),
    )


def competition(db: sqlite3.Connection, id_: str) -> CompetitionRow | None:
    query = f"SELECT {COMPETITION_COLUMNS} FROM competitions WHERE id = ?"
    cells = db.execute(query, [id_]).fetchone()
    return competition_from_cells(*cells) if cells else None


def competition_from_cells(*cells: Any) -> CompetitionRow:
    with decoding("a competition"):
        return CompetitionRow(*cells)
