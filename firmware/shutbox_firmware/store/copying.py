"""Copies the store as it stands at one moment, while a box may be playing on it."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from shutbox_firmware.store import folder as files
from shutbox_firmware.store.corruption import code_of

_PAGES_AT_ONCE = 256


def copy_store(
    state_dir: Path, into: Path, report: Callable[[float], None] = lambda fraction: None
) -> None:
    """Copy the store into a folder, replacing any that is there. With no store, do nothing.

    The original is only read, and the copy has its format. If SQLite cannot open it, no box is
    saving to it either, so its files are copied as they are. Otherwise only SQLite may open them:
    closing a file drops all of this process's locks on it, and those may be a running box's.
    """
    if not (state_dir / files.STORE).exists():
        return
    if into.resolve() == state_dir.resolve():
        raise ValueError("a store cannot be copied over itself")
    into.mkdir(parents=True, exist_ok=True)
    files.delete(into / files.STORE)
    if not (source := _open_a_snapshot(state_dir / files.STORE)):
        files.copy_files(state_dir, into)
        return
    with closing(source), closing(files.connect(into / files.STORE)) as copy:
        copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        source.backup(
            copy, pages=_PAGES_AT_ONCE, progress=lambda _, left, pages: report(1 - left / pages)
        )


def _open_a_snapshot(store: Path) -> sqlite3.Connection | None:
    """Open the store in a transaction, without which each save would restart the copying."""
    if not store.stat().st_size:
        return None  # SQLite would take it for a new store, and drop its log.
    db = None
    try:
        db = files.connect(store, read_only=True)
        db.execute("BEGIN")
        if db.execute("SELECT count(*) FROM sqlite_master").fetchone() != (0,):
            return db
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if code_of(error) == sqlite3.SQLITE_BUSY:
            raise  # Somebody is writing, so a copy of the files would not be whole.
    if db:
        db.close()
    return None
