"""Keeps each competition as one row. features/competitions knows what is in it."""

import sqlite3
from dataclasses import astuple, dataclass
from typing import Any

from shutbox.rules import check_number
from shutbox_firmware.store import outbox
from shutbox_firmware.store.corruption import decoding
from shutbox_firmware.store.dates import LAST_EVENING

COLUMNS = "id, version, evening, season, doc"


@dataclass(frozen=True)
class CompetitionRow:
    id: str
    version: int
    evening: int
    season: str
    doc: str  # This is JSON, with players' ids and never their names.

    def __post_init__(self) -> None:
        outbox.check_id(self.id, self.version)
        check_number("a competition's evening", abs(self.evening), 1, LAST_EVENING)


def put(
    db: sqlite3.Connection, id_: str, evening: int, season: str, doc: str, by_the_admin: bool
) -> None:
    """Save a change to a competition.

    One that the box made by itself can be made again, so it must not outrank an admin's change
    that a restored hub has yet to get back.
    """
    version = old.version if (old := by_id(db, id_)) else 0
    version = outbox.next_version(version) if by_the_admin else version + 1
    _write(db, CompetitionRow(id_, version, evening, season, doc), is_a_copy=False)


def take(db: sqlite3.Connection, row: CompetitionRow) -> None:
    """Save another store's row, if it is newer than this one's."""
    old = by_id(db, row.id)
    if not old or (row.version, row.doc) > (old.version, old.doc):
        _write(db, row, is_a_copy=True)


def _write(db: sqlite3.Connection, row: CompetitionRow, is_a_copy: bool) -> None:
    db.execute(
        """INSERT INTO competitions VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
           SET (version, evening, season, doc) = (?2, ?3, ?4, ?5)""",
        [*astuple(row), is_a_copy],
    )
    outbox.add(db, "competition", [row.id])


def by_id(db: sqlite3.Connection, id_: str) -> CompetitionRow | None:
    cells = db.execute(f"SELECT {COLUMNS} FROM competitions WHERE id = ?", [id_]).fetchone()
    return from_cells(*cells) if cells else None


def from_cells(*cells: Any) -> CompetitionRow:
    with decoding("a competition"):
        return CompetitionRow(*cells)
