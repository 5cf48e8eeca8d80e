"""Makes a new store from every row of a damaged one that is readable and valid."""

import logging
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from shutbox_firmware.store import folder as files
from shutbox_firmware.store import schema, validity
from shutbox_firmware.store.corruption import Corrupt, code_of

log = logging.getLogger(__name__)
Row = tuple[Any, ...]

_SCRATCH, _NEW = "rescue", "new.db"
_UNREADABLE = (sqlite3.Error, UnicodeDecodeError, MemoryError)
_PAGE_BYTES, _HEADER_BYTES = 4096, 100
_LEAF = 13  # A page of a table's rows starts with this byte.
_LEAST_BYTES_PER_ID = 100  # No match or try is smaller, which bounds the ids that a file can hold.


@dataclass(frozen=True)
class Rescued:
    matches: int
    turns: int
    has_lost_the_match: bool


def rescue(folder: Path) -> tuple[Path, Rescued]:
    """Replace the folder's store. Return where the damaged one is kept, and what was saved."""
    scratch = folder / _SCRATCH
    shutil.rmtree(scratch, ignore_errors=True)  # A power cut may have left one.
    scratch.mkdir()
    rescued = _make_new_store(folder, scratch)
    # The old store stays until the new one is whole, so a power cut only restarts the rescue.
    aside = (folder / files.STORE).rename(_aside(folder, _count_aside(folder) + 1))
    finish(folder)
    return aside, rescued


def finish(folder: Path) -> None:
    """Put a rescue's new store in place, if the old one has gone. A power cut can come between."""
    store, scratch = folder / files.STORE, folder / _SCRATCH
    if store.exists() or not (scratch / _NEW).exists():
        return
    Path(f"{store}-shm").unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        files.log_of(store).rename(files.log_of(_aside(folder, _count_aside(folder))))
    (scratch / _NEW).rename(store)
    shutil.rmtree(scratch, ignore_errors=True)


def _aside(folder: Path, number: int) -> Path:
    return folder / files.DAMAGED_COPY.format(number)


def _count_aside(folder: Path) -> int:
    return next(number for number in count() if not _aside(folder, number + 1).exists())


@contextmanager
def readable(folder: Path) -> Iterator[sqlite3.Connection]:
    """Open the store to read all of it. If it is old or damaged, a rescued copy is opened."""
    if is_sound := files.is_sound(folder, decode=True):
        with files.reading(folder) as db:
            if schema.version_of(db) == len(schema.MIGRATIONS):
                yield db
                return
    with tempfile.TemporaryDirectory() as scratch:
        rescued = _make_new_store(folder, Path(scratch))
        if not is_sound:
            if not rescued.turns:
                raise Corrupt("the store is damaged, and no turn in it can be read")
            log.warning("The store in %s is damaged, so only its valid rows are read.", folder)
        with closing(files.connect(Path(scratch, _NEW))) as db:
            yield db


def _make_new_store(folder: Path, scratch: Path) -> Rescued:
    copy = _copy_that_opens(folder, scratch)
    most_ids = copy.stat().st_size // _LEAST_BYTES_PER_ID
    with _opened(copy) as old, closing(files.connect(scratch / _NEW)) as new:
        version = schema.nearest_version(old)
        schema.migrate(new, 0, up_to=version)
        with new:
            for table, columns in schema.columns_of(version).items():
                insert = f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(columns))})"
                places = schema.places_of_columns(version, table)
                for row in _readable_rows(old, table, schema.key_of(new, table), most_ids):
                    with suppress(sqlite3.IntegrityError, IndexError):
                        new.execute(insert, [row[place] for place in places])
        has_lost_the_match = validity.repair(new)
        counts = "SELECT (SELECT count(*) FROM matches), (SELECT count(*) FROM turns)"
        matches, turns = new.execute(counts).fetchone()
    return Rescued(matches, turns, has_lost_the_match)


def _copy_that_opens(folder: Path, scratch: Path) -> Path:
    """Copy the store with a sound header, and if that is not enough, with a new list of tables."""
    copy, first_page = scratch / files.STORE, _sound_first_page(scratch / "model.db")

    def copy_starting_with(start: bytes) -> None:
        files.copy_files(folder, scratch)  # The first attempt may have dropped the copy's log.
        with copy.open("r+b") as file:
            file.write(start)

    copy_starting_with(first_page[:_HEADER_BYTES])
    with suppress(*_UNREADABLE), _opened(copy) as db:
        if db.execute("SELECT * FROM sqlite_master").fetchall():
            return copy
    copy_starting_with(first_page)
    with suppress(*_UNREADABLE):
        _list_the_later_tables(copy)
    return copy


@contextmanager
def _opened(copy: Path) -> Iterator[sqlite3.Connection]:
    with closing(files.connect(copy)) as db:
        db.execute("PRAGMA writable_schema = ON")  # This lets SQLite read past a garbled table.
        yield db


def _list_the_later_tables(copy: Path) -> None:
    """Add the tables that are named on whichever pages of the old list are left.

    Since format 5 the list has been too long for the first page, which only points to the others.
    """
    with copy.open("rb") as file:
        pages = enumerate(iter(partial(file.read, _PAGE_BYTES), b""), 1)
        leaves = [n for n, page in pages if page[0] == _LEAF and b"CREATE TABLE" in page]
    tables: dict[str, tuple[int, str]] = {}
    for leaf in leaves:
        with _opened(copy) as db:
            _list(db, {"list": (leaf, "CREATE TABLE list (type, name, owner, page, sql)")})
        with suppress(*_UNREADABLE), _opened(copy) as db:
            rows = db.execute("SELECT name, page, sql FROM list WHERE type = 'table'")
            tables |= {name: (page, sql) for name, page, sql in rows}
    if leaves:
        # The first format's tables have only gained columns, so today's definitions can read them.
        latest = schema.tables_of(len(schema.MIGRATIONS))
        first = {name: (page, latest[name][1]) for name, (page, _) in schema.tables_of(1).items()}
        with _opened(copy) as db:
            _list(db, first | tables)


def _list(db: sqlite3.Connection, tables: dict[str, tuple[int, str]]) -> None:
    """Replace the list of tables. Each has its first page and its definition."""
    with db:
        db.execute("DELETE FROM sqlite_master")
        db.executemany(
            "INSERT INTO sqlite_master VALUES ('table', ?1, ?1, ?2, ?3)",
            [(name, page, sql) for name, (page, sql) in tables.items()],
        )


def _sound_first_page(model: Path) -> bytes:
    """Return a page that lists the first format's tables, which start alike in every store."""
    with closing(sqlite3.connect(model)) as db:
        db.executescript(f"PRAGMA page_size = {_PAGE_BYTES}; {schema.MIGRATIONS[0]}")
    page = bytearray(model.read_bytes()[:_PAGE_BYTES])
    page[28:32] = bytes(4)  # With no count of pages, SQLite goes by the file's size.
    return bytes(page)


def _readable_rows(
    db: sqlite3.Connection, table: str, key: list[str], most_ids: int
) -> Iterator[Row]:
    """Yield a table's rows, some of them twice.

    If a bad page is in the way, it asks for each id in turn, from either end.
    """
    try:
        yield from db.execute(f"SELECT * FROM {table}")
        return
    except _UNREADABLE as error:
        if code_of(error) == sqlite3.SQLITE_ERROR:
            return  # There is no such table.
    for id_ in range(most_ids):
        for direction in "ASC", "DESC":
            order = ", ".join(f"{column} {direction}" for column in key)
            query = f"SELECT * FROM {table} WHERE {key[0]} = {id_} ORDER BY {order}"
            with suppress(*_UNREADABLE):
                yield from _up_to_a_bad_page(db, query)
                break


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
