"""What can be asked of the store without loading any of the rest of this package."""

import sqlite3

IS_OPEN = """substr(doc, 1, 12) = '{"open":true'"""
Mark = tuple[float, ...]


def mark_of(db: sqlite3.Connection) -> Mark:
    """It changes whenever any competition does."""
    query = "SELECT count(*), total(clock), total(stamp) FROM competitions"
    return tuple(db.execute(query).fetchone())


def open_ids(db: sqlite3.Connection) -> tuple[str, ...]:
    """Of those that are not over."""
    rows = db.execute(f"SELECT id FROM competitions WHERE {IS_OPEN}").fetchall()
    return tuple(id_ for (id_,) in rows)


def has_any(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM competitions").fetchone())
