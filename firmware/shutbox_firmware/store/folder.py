"""Locks the state folder, and opens, checks and copies the store in it."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from shutbox_firmware.errors import BoxError
from shutbox_firmware.store import schema, state, validity
from shutbox_firmware.store.corruption import Corrupt, decoding, is_corruption

T = TypeVar("T")
STORE, LOCK = "shutbox.db", "lock"
SUFFIXES = ("-wal", "-shm", "")  # A store is up to three files.
SCRATCH = "workshop"  # This folder exists only during a backup or a restore.
KEPT_COPY, DAMAGED_COPY = "before-restore-{}.db", "ruined-{}.db"  # Each has a number.
SQLITE_START = b"SQLite format 3\0"
_CACHE_KB = 128  # The system caches the file anyway.


class InUse(BoxError):
    pass


class TooNew(BoxError):
    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            f"{path} is from a newer shutbox (format {version}), and is left untouched: "
            "upgrade, or use another --state-dir"
        )


def log_of(store: Path) -> Path:
    return Path(f"{store}-wal")


def lock(folder: Path) -> sqlite3.Connection:
    """Lock the folder until the result is closed or the process dies, or raise InUse.

    It uses SQLite's lock, which works on every system.
    """
    folder.mkdir(parents=True, exist_ok=True)
    holder = sqlite3.connect(folder / LOCK, timeout=0, check_same_thread=False)
    try:
        holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        holder.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InUse(
                f"another shutbox is using {folder}: stop it, or use another --state-dir"
            ) from error
        if not is_corruption(error):
            raise
        (folder / LOCK).write_bytes(b"")  # The file holds nothing, so a garbled one is emptied.
        return lock(folder)
    return holder


def connect(path: Path, read_only: bool = False) -> sqlite3.Connection:
    address = path.resolve().as_uri() + ("?mode=ro" if read_only else "")
    db = sqlite3.connect(address, uri=True, timeout=5 if read_only else 1, check_same_thread=False)
    # Otherwise one garbled letter would fail every query that comes across it.
    db.text_factory = partial(str, encoding="utf-8", errors="replace")
    db.execute("PRAGMA secure_delete = ON")  # An erased name must not stay in a free page.
    return db


def open_store(folder: Path) -> sqlite3.Connection:
    """Open the store for writing, and create it or migrate it if need be."""
    path = folder / STORE
    _check_header(path)
    db = connect(path)
    try:
        migrate(db, path, first="PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
        # This comes second, since a migration must keep the seats of a match that a rescue lost.
        db.execute("PRAGMA foreign_keys = ON")
    except BaseException:
        db.close()
        raise
    return db


def migrate(db: sqlite3.Connection, path: Path, first: str = "") -> None:
    """Bring a store up to date, or raise TooNew or Corrupt. `first` is run only if it is ours."""
    version = _version(db, path)
    db.executescript(first)
    with decoding("a row of an earlier format"):
        schema.migrate(db, version)


def rewrite_table(db: sqlite3.Connection, table: str) -> None:
    """Write a table into fresh pages. Even with secure_delete, a page can keep a row's old copy."""
    rows = db.execute(f"SELECT * FROM {table}").fetchall()
    db.execute(f"DELETE FROM {table}")
    if rows:
        db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)


def delete(store: Path) -> None:
    for suffix in SUFFIXES:
        Path(f"{store}{suffix}").unlink(missing_ok=True)


def damaged_copies(folder: Path) -> list[Path]:
    """Return what rescues have kept aside. Earlier releases kept a saved game as text."""
    patterns = DAMAGED_COPY.format("*") + "*", "damaged-game-*.txt"
    return sorted(path for pattern in patterns for path in folder.glob(pattern))


def _check_header(path: Path) -> None:
    """Check the header before SQLite does, since opening a store can change it or drop its log."""
    if not path.exists():
        return
    with path.open("rb") as file:
        header = file.read(100)
    log = log_of(path)
    if not header and not (log.exists() and log.stat().st_size):
        return
    if not header.startswith(SQLITE_START):
        raise Corrupt("it is not a database")
    if any(header[60:63]):
        raise Corrupt("its format's number is garbled")
    if (version := int.from_bytes(header[60:64])) > len(schema.MIGRATIONS):
        raise TooNew(path, version)


def _version(db: sqlite3.Connection, path: Path, check_the_tables: bool = True) -> int:
    """Return the store's format, or raise TooNew or Corrupt."""
    try:
        db.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
        version = schema.version_of(db)
        if version > len(schema.MIGRATIONS):
            raise TooNew(path, version)
        ours = (
            version > 0
            and db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
        )
        if not ours and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Corrupt("it is some other database")
        if check_the_tables and not schema.is_whole(db, version):
            raise Corrupt("its tables are damaged")
    except UnicodeDecodeError as error:
        raise Corrupt("its tables are garbled") from error
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) != sqlite3.SQLITE_ERROR:
            raise
        raise Corrupt(str(error)) from error
    return version


@contextmanager
def reading(folder: Path) -> Iterator[sqlite3.Connection]:
    """Open the store read-only, beside a box that may be running."""
    with closing(connect(folder / STORE, read_only=True)) as db:
        _version(db, folder / STORE)
        yield db


def ask(folder: Path, query: Callable[[sqlite3.Connection], T]) -> T:
    """Run a query on the store, or on an empty one if there is none. It can raise BoxError."""
    try:
        if not (folder / STORE).exists():
            with closing(sqlite3.connect(":memory:")) as empty:
                schema.migrate(empty, 0)
                return query(empty)
        # Checking the tables would take longer than most queries, which a bad one fails anyway.
        with closing(connect(folder / STORE, read_only=True)) as db:
            _version(db, folder / STORE, check_the_tables=False)
            db.execute("BEGIN")  # All of the query's statements see the same moment.
            return query(db)
    except (OSError, sqlite3.Error, Corrupt, UnicodeDecodeError) as error:
        raise BoxError(str(error)) from error


def is_up_to_date(folder: Path) -> bool:
    if not (folder / STORE).exists():
        return False
    with reading(folder) as db:
        return schema.version_of(db) == len(schema.MIGRATIONS)


@contextmanager
def a_copy(folder: Path) -> Iterator[sqlite3.Connection]:
    """Open a migrated copy, since on a full or read-only disk SQLite cannot even read the store."""
    with tempfile.TemporaryDirectory() as scratch:
        copy_files(folder, Path(scratch))
        with closing(open_store(Path(scratch))) as db:
            yield db


def copy_files(folder: Path, to: Path) -> None:
    """Copy the store's files byte for byte. Beside a box that is saving, use copying.py."""
    for path in folder / STORE, folder / f"{STORE}-wal":
        if path.exists():
            shutil.copyfile(path, to / path.name)


def is_sound(folder: Path, decode: bool = False) -> bool:
    """Return whether every page and row is valid. It is too slow for the start to wait for."""
    try:
        with reading(folder) as db:
            db.execute("BEGIN")  # The saved game must agree with its turns.
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return False
            validity.check(db, decode)
            if schema.version_of(db) == len(schema.MIGRATIONS):
                state.check(db)
    except (sqlite3.Error, Corrupt, UnicodeDecodeError) as error:
        return not is_corruption(error)
    return True
