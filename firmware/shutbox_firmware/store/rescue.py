"""Makes a new store from all that can still be read of one that SQLite finds damaged."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from shutbox_firmware.store import folder as files
from shutbox_firmware.store import players, rule_sets, schema, tries
from shutbox_firmware.store.history import DAMAGED

Row = tuple[Any, ...]

# Each table, with the columns of its primary key. With `collected` left empty, any of the other
# boxes' tries that are lost here are copied again.
_KEYS = {
    "state": ["id"],
    "spare": ["id"],
    "rule_sets": ["id"],
    "matches": ["id"],
    "seats": ["match", "seat"],
    "turns": ["match", "round", "seat"],
    "dice": ["low", "high", "day"],
    "players": ["rowid"],
    "competitions": ["rowid"],
    "erased_matches": ["highest"],
    "tries": ["rowid"],
    "lessons": ["rowid"],
    "stints": ["id"],
}
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)
_PAGE_BYTES, _HEADER_BYTES = 4096, 100
_LEAST_BYTES_IN_A_MATCH, _LEAST_BYTES_IN_A_TRY = 200, 100
# Turns whose match has lost its own row get a blank one, so that they can still be exported.
_TIDY_UP = f"""
    DELETE FROM turns WHERE typeof(match) != 'integer';
    UPDATE matches SET rule_set = 0 WHERE typeof(rule_set) != 'integer';
    INSERT OR IGNORE INTO matches (id, key, started, day, rule_set, rules)
        SELECT DISTINCT match, 'rescued/' || match, '{DAMAGED}', 0, 0, '{DAMAGED}' FROM turns;
    DELETE FROM seats WHERE match NOT IN (SELECT id FROM matches);
    INSERT OR IGNORE INTO rule_sets
        SELECT rule_set, 'rescued ' || rule_set, rules FROM matches;
"""


@dataclass(frozen=True)
class Rescued:
    aside: Path  # where the damaged store is kept, untouched
    matches: int
    turns: int


def rescue(folder: Path) -> Rescued:
    workshop = folder / "rescue"
    shutil.rmtree(workshop, ignore_errors=True)  # a power cut may have left one
    workshop.mkdir()
    files.copy_files(folder, workshop)
    copy = workshop / files.STORE
    first_page = _a_sound_first_page(workshop / "model.db")
    _write_over_the_start(copy, first_page[:_HEADER_BYTES])
    if not _lists_its_tables(copy):
        files.copy_files(folder, workshop)  # afresh, since looking may have dropped its log
        _write_over_the_start(copy, first_page)
    with closing(files.connect(copy)) as old, closing(files.connect(workshop / "new.db")) as new:
        schema.migrate(new, 0)
        with suppress(sqlite3.Error):
            old.execute("PRAGMA writable_schema = ON")  # to read past a garbled table
        for table in _KEYS:
            least = _LEAST_BYTES_IN_A_TRY if table == "tries" else _LEAST_BYTES_IN_A_MATCH
            rows = _readable_rows(table, old, copy.stat().st_size // least)
            _insert(table, rows, new)
        [matches] = new.execute("SELECT count(*) FROM matches").fetchone()
        new.executescript(_TIDY_UP)
        with new:
            rule_sets.make_the_keys(new)  # the old store may be of any format
            players.adopt_the_names(new)
            tries.adopt_the_marks(new)
        [turns] = new.execute("SELECT count(*) FROM turns").fetchone()
    # Only now that the new one is whole, so that a power cut starts the rescue again.
    aside = files.keep_aside(folder)
    (workshop / "new.db").rename(folder / files.STORE)
    shutil.rmtree(workshop, ignore_errors=True)
    return Rescued(aside, matches, turns)


def _lists_its_tables(store: Path) -> bool:
    with suppress(*_UNREADABLE), closing(files.connect(store)) as db:
        db.execute("PRAGMA writable_schema = ON")
        return bool(db.execute("SELECT name FROM sqlite_master").fetchall())
    return False


def _a_sound_first_page(model: Path) -> bytes:
    """It only says where each table starts, and the first format put them alike in every store."""
    with closing(sqlite3.connect(model)) as db:
        db.executescript(f"PRAGMA page_size = {_PAGE_BYTES}; {schema.MIGRATIONS[0]}")
    page = bytearray(model.read_bytes()[:_PAGE_BYTES])
    page[28:32] = bytes(4)  # the count of pages: with none, SQLite goes by the file's size
    return bytes(page)


def _write_over_the_start(store: Path, data: bytes) -> None:
    with store.open("r+b") as file:
        file.write(data)


def _insert(table: str, rows: Iterator[Row], new: sqlite3.Connection) -> None:
    width = len(new.execute(f"SELECT * FROM {table}").description)
    insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * width)})"
    for row in rows:
        with suppress(sqlite3.IntegrityError, sqlite3.ProgrammingError):  # the row is garbled
            new.execute(insert, (*row, *[None] * width)[:width])  # an older format has fewer


def _readable_rows(table: str, db: sqlite3.Connection, most_ids: int) -> Iterator[Row]:
    """Some come twice. If a bad page is in the way, each id is asked for, from either end."""
    with suppress(*_UNREADABLE):
        yield from db.execute(f"SELECT * FROM {table}")
        return
    if not _is_listed(table, db):
        return
    columns = _KEYS[table]
    for id_ in range(most_ids):
        for direction in "ASC", "DESC":
            order = ", ".join(f"{column} {direction}" for column in columns)
            query = f"SELECT * FROM {table} WHERE {columns[0]} = {id_} ORDER BY {order}"
            with suppress(*_UNREADABLE):
                yield from _up_to_a_bad_page(db, query)
                break


def _is_listed(table: str, db: sqlite3.Connection) -> bool:
    """A store of an older format lacks some."""
    with suppress(*_UNREADABLE):
        return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [table]).fetchall())
    return True


def _up_to_a_bad_page(db: sqlite3.Connection, query: str) -> Iterator[Row]:
    read = 0
    try:
        for row in db.execute(query):
            yield row
            read += 1
    except _UNREADABLE:
        # Python's cursor reads one row ahead, and drops the last good one with the error.
        yield from db.execute(f"{query} LIMIT 1 OFFSET {read}")
        raise
