"""Makes a new store from all that can still be read of one that SQLite finds damaged."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from shutbox_firmware.store import folder as files
from shutbox_firmware.store import schema

_TABLES = ("state", "spare", "rule_sets", "matches", "seats", "turns", "dice")
_TIDY_UP = """
    DELETE FROM seats WHERE match NOT IN (SELECT id FROM matches);
    DELETE FROM turns WHERE match NOT IN (SELECT id FROM matches);
    DELETE FROM matches WHERE typeof(rule_set) != 'integer';
    INSERT OR IGNORE INTO rule_sets
        SELECT rule_set, 'Rescued rules ' || rule_set, rules FROM matches;
"""


def rescue(folder: Path) -> tuple[Path, int]:
    """Returns where the damaged store is kept, untouched, and how many matches were rescued."""
    workshop = folder / "rescue"
    shutil.rmtree(workshop, ignore_errors=True)  # a power cut may have left one
    workshop.mkdir()
    files.copy_store(folder, workshop)
    with (
        closing(files.connect(workshop / files.STORE)) as old,
        closing(files.connect(workshop / "new.db")) as new,
    ):
        schema.migrate(new, 0)
        with suppress(sqlite3.Error):
            old.execute("PRAGMA writable_schema = ON")  # to read past a garbled table
        for table in _TABLES:
            _copy(table, old, new)
        new.executescript(_TIDY_UP)
        [matches] = new.execute("SELECT count(*) FROM matches").fetchone()
    # Only now that the new one is whole, so that a power cut starts the rescue again.
    aside = files.keep_aside(folder)
    (workshop / "new.db").rename(folder / files.STORE)
    shutil.rmtree(workshop, ignore_errors=True)
    return aside, matches


def _copy(table: str, old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    width = len(new.execute(f"SELECT * FROM {table}").description)
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * width)})"
    for row in _readable_rows(table, old):
        with suppress(sqlite3.IntegrityError, sqlite3.ProgrammingError):  # the row is garbled
            new.execute(insert, row[:width])


def _readable_rows(table: str, db: sqlite3.Connection) -> Iterator[tuple[object, ...]]:
    """From the front, and if a bad page is in the way, from the back as well."""
    for order in "", "ORDER BY 1 DESC":
        with suppress(sqlite3.Error, UnicodeDecodeError, MemoryError):
            yield from db.execute(f"SELECT * FROM {table} {order}")
            return
