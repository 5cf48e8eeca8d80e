"""Lists the rows that have changed, in order, so that another store can fetch what it lacks.

A reader keeps a cursor, in its own store. Each connection that writes here has a timeline, which
says how far it got. So if this store is replaced by an earlier copy of itself, a cursor from the
history that was lost is wound back to the last change that both histories share.
"""

import os
import re
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Kind = Literal["player", "competition", "match", "try"]

MAX_VERSION = 2**62
_ID_BYTES = 6


@dataclass(frozen=True)
class Cursor:
    timeline: str = ""
    seq: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.seq < MAX_VERSION:
            raise ValueError("a cursor is out of range")


START = Cursor()


def new_id() -> str:
    return os.urandom(_ID_BYTES).hex()


def check_id(id_: str, *numbers: int) -> None:
    """Raise ValueError unless `new_id` could have made the id, and SQLite can hold the numbers."""
    is_an_id = re.fullmatch(f"[0-9a-f]{{{2 * _ID_BYTES}}}", id_)
    if not (is_an_id and all(0 <= number < MAX_VERSION for number in numbers)):
        raise ValueError("a row's id or version is not as any box makes them")


def next_version(version: int = 0) -> int:
    """Return a higher version. It goes by the time, to outrank changes that a restore lost."""
    return max(version + 1, int(time.time() * 1e6))


def add(db: sqlite3.Connection, kind: Kind, ids: Iterable[str], only_for: str = "") -> None:
    """Note that those rows have changed. A hub sends them to every box, or to `only_for` alone."""
    rows = [(seq, kind, id_, only_for) for seq, id_ in enumerate(ids, _last_seq(db) + 1)]
    if rows:
        db.executemany("REPLACE INTO outbox VALUES (?, ?, ?, ?)", rows)
        db.execute("REPLACE INTO timelines VALUES (?, ?)", [_own_timeline(db), rows[-1][0]])


def _own_timeline(db: sqlite3.Connection) -> str:
    """Return this connection's timeline. It takes a new one if `refill` has ended the last."""
    db.execute("CREATE TEMP TABLE IF NOT EXISTS own_timelines (id)")
    if found := db.execute("SELECT id FROM own_timelines JOIN timelines USING (id)").fetchone():
        return str(found[0])
    db.execute("INSERT INTO own_timelines VALUES (?)", [id_ := new_id()])
    return id_


def _last_seq(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT max(last_seq) FROM timelines").fetchone()[0] or 0)


def refill(db: sqlite3.Connection) -> None:
    """List every row afresh, on a timeline that no reader knows, so that each fetches them all."""
    for table in "outbox", "timelines":
        db.execute(f"DELETE FROM {table}")
    db.execute(
        """INSERT INTO outbox (kind, id, only_for)
           SELECT 'player', id, '' FROM players
           UNION ALL SELECT 'competition', id, '' FROM competitions
           UNION ALL SELECT * FROM (
               SELECT 'match', key, iif(ruling_version, '', box) FROM matches ORDER BY id)
           UNION ALL SELECT 'try', id, box FROM tries"""
    )
    db.execute(
        "INSERT INTO timelines SELECT hex(randomblob(8)), seq FROM outbox ORDER BY 2 DESC LIMIT 1"
    )


def position_of(db: sqlite3.Connection, cursor: Cursor) -> int:
    """Return the last change that a reader with that cursor is sure to have."""
    query = "SELECT min(last_seq, ?) FROM timelines WHERE id = ?"
    found = db.execute(query, [cursor.seq, cursor.timeline]).fetchone()
    return int(found[0]) if found else 0


def cursor_at(db: sqlite3.Connection, seq: int) -> Cursor:
    found = db.execute("SELECT id FROM timelines ORDER BY last_seq DESC LIMIT 1").fetchone()
    return Cursor(found[0], seq) if found else START


def after(
    db: sqlite3.Connection, seq: int, box: str | None, most: int
) -> list[tuple[int, Kind, str]]:
    """Return the next changes that are for that box. The hub, as None, gets them all."""
    only = "only_for IN ('', :box) AND" if box else ""
    query = f"SELECT seq, kind, id FROM outbox WHERE {only} seq > :seq ORDER BY seq LIMIT :most"
    return db.execute(query, {"box": box, "seq": seq, "most": most}).fetchall()
