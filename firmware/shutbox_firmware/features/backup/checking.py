"""Checks a copy of a store, and makes one from elsewhere fit for this box to open."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from shutbox_firmware.features.backup import words
from shutbox_firmware.features.backup.work import BadFile, Report, Stage
from shutbox_firmware.store import folder as files
from shutbox_firmware.store import schema, state, validity
from shutbox_firmware.store.corruption import Corrupt, code_of, is_corruption

_STEPS_BETWEEN_REPORTS = 200_000
_HEADER_BYTES, _LEAST_PAGE_BYTES = 100, 512
_MOST_QUOTED = 80
# A query can fail with these in a store that no box made.
_BAD_CONTENT_CODES = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)


def find_damage(store: Path, report: Report) -> str:
    """Read every page, and return the first damage that is found, or an empty string."""
    report("checking", None)
    try:
        with closing(_opened(store, "checking", report)) as db:
            [found] = db.execute("PRAGMA integrity_check(1)").fetchone()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        found = _as_damage(error)
    return "" if found == "ok" else _quoted(found)


def make_ready(store: Path, report: Report) -> bool:
    """Leave the copy as one sound file of the latest format, or raise BadFile.

    Return whether it had invalid rows, which are removed as in a rescue.
    """
    _check_it_is_all_there(store)
    try:
        with closing(_opened(store, "checking", report)) as db:
            version = _format_of(db)
            _drop_the_triggers(db)
            if not schema.is_whole(db, version):
                raise BadFile(words.DAMAGED, error="a table is missing, or altered")
        if damage := find_damage(store, report):
            raise BadFile(words.DAMAGED, error=damage)
        with closing(_opened(store, "migrating", report)) as db:
            try:
                validity.check(db)
                if version < len(schema.MIGRATIONS):
                    report("migrating", None)
                    schema.migrate(db, version)
                    validity.check(db)
                state.check(db)
            except Corrupt:
                validity.repair(db)
                return True
            return False
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise BadFile(words.DAMAGED, error=_quoted(_as_damage(error))) from error


def _check_it_is_all_there(store: Path) -> None:
    with store.open("rb") as file:
        header = file.read(_HEADER_BYTES)
    page_bytes, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    is_all_in_one = not files.log_of(store).exists()
    if store.stat().st_size < max(_LEAST_PAGE_BYTES, page_bytes * pages if is_all_in_one else 0):
        raise BadFile(words.CUT_SHORT)


def _opened(store: Path, stage: Stage, report: Report) -> sqlite3.Connection:
    """Open a copy of a store. Nothing is synced to the disk until it is put in place."""
    db = files.connect(store)
    try:
        db.set_progress_handler(_still_at(stage, report), _STEPS_BETWEEN_REPORTS)
        db.executescript(
            "PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON;"
            "PRAGMA synchronous = OFF; PRAGMA journal_mode = DELETE"
        )
    except BaseException:
        db.close()
        raise
    return db


def _still_at(stage: Stage, report: Report) -> Callable[[], None]:
    return lambda: report(stage, None)


def _format_of(db: sqlite3.Connection) -> int:
    version = schema.version_of(db)
    is_ours = db.execute("PRAGMA application_id").fetchone()[0] == schema.APPLICATION_ID
    if is_ours and version > len(schema.MIGRATIONS):
        raise BadFile(words.TOO_NEW, format=version)
    # A virtual table is a program's, and merely asking after its columns would run that.
    virtual = "SELECT 1 FROM sqlite_master WHERE type LIKE 'table' AND NOT coalesce(rootpage, 0)"
    if not is_ours or version < 1 or db.execute(virtual).fetchone():
        raise BadFile(words.FOREIGN)
    return version


def _drop_the_triggers(db: sqlite3.Connection) -> None:
    """Drop any triggers, which no box makes and which would run at every save."""
    for (name,) in db.execute(
        "SELECT name FROM sqlite_master WHERE type LIKE 'trigger'"
    ).fetchall():
        escaped = str(name).replace('"', '""')
        db.execute(f'DROP TRIGGER "{escaped}"')


def _as_damage(error: Exception) -> str:
    """Return the message of an error that damage caused. Any other is raised again."""
    if code_of(error) == sqlite3.SQLITE_INTERRUPT:
        raise KeyboardInterrupt from error  # SQLite swallowed it during a report.
    if is_corruption(error) or code_of(error) in _BAD_CONTENT_CODES:
        return str(error)
    raise error


def _quoted(text: str) -> str:
    """Return a short, printable line from a message that may quote any of the file's bytes."""
    line = text.strip().rpartition("\n")[2][:_MOST_QUOTED]
    return "".join(letter for letter in line if letter.isprintable())
