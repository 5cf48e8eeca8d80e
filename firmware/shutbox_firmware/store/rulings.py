"""Strikes a match out, or corrects its result. Only the hub does so, and the boxes keep copies."""

import json
import sqlite3
from dataclasses import dataclass, replace
from typing import Any

from shutbox_firmware.store import history, outbox
from shutbox_firmware.store.corruption import decoding

COLUMNS = "ruling_version, struck, corrected_winner, corrected_totals"


@dataclass(frozen=True)
class Ruling:
    version: int = 0
    struck: bool = False
    winner: int | None = None  # This is a seat, if the result has been corrected.
    totals: tuple[int, ...] = ()  # A correction may give one for each seat.

    def __post_init__(self) -> None:
        if not all(0 <= n < outbox.MAX_VERSION for n in (self.version, self.winner or 0)):
            raise ValueError("a ruling is out of range")


def from_cells(version: int, struck: int, winner: int | None, totals: str) -> Ruling:
    with decoding("a match's correction"):
        return Ruling(version, bool(struck), winner, tuple(map(int, json.loads(totals))))


def of_match(db: sqlite3.Connection, number: int) -> Ruling:
    if not (
        cells := db.execute(f"SELECT {COLUMNS} FROM matches WHERE id = ?", [number]).fetchone()
    ):
        raise history.NoSuchMatch(f"there is no match {number}")
    return from_cells(*cells)


def change(db: sqlite3.Connection, number: int, **changes: Any) -> None:
    old = of_match(db, number)
    if replace(old, **changes) != old:
        take(db, number, replace(old, version=outbox.next_version(old.version), **changes))


def take(db: sqlite3.Connection, number: int, ruling: Ruling) -> None:
    """Give the ruling to each part of the match that has only an older one."""
    parts = db.execute(
        """SELECT id, key
           FROM matches, (SELECT ifnull(part_of, id) AS whole FROM matches WHERE id = ?)
           WHERE (id = whole OR part_of = whole) AND ruling_version < ?""",
        [number, ruling.version],
    ).fetchall()
    for id_, _ in parts:
        db.execute(
            f"UPDATE matches SET ({COLUMNS}) = (?, ?, ?, ?) WHERE id = ?",
            [ruling.version, ruling.struck, ruling.winner, json.dumps(ruling.totals), id_],
        )
        history.add_up(db, id_)
    outbox.add(db, "match", (key for _, key in parts))
