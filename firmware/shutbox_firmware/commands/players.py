"""`shutbox players`. It can run beside the service."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from shutbox_firmware.errors import BoxError
from shutbox_firmware.store import folder, players, roster, roster_file, schema

_PATIENCE_MS = 10_000  # with a box that is saving
_FIRST_SIMULATED_BOX = "red"


def _of_one_box(state_dir: Path) -> Path:
    """A simulator's boxes have a folder each, and the first shares its roster with the rest."""
    first = state_dir / _FIRST_SIMULATED_BOX
    with _trouble_named(state_dir):
        is_a_table = (first / folder.STORE).exists() and not (state_dir / folder.STORE).exists()
    return first if is_a_table else state_dir


def names(state_dir: Path) -> list[str]:
    state_dir = _of_one_box(state_dir)
    if not state_dir.is_dir():
        raise BoxError(f"there are no records in {state_dir}: name the box's --state-dir")
    if not (state_dir / folder.STORE).exists():
        return []
    with _trouble_named(state_dir):
        # An older store is brought up to date in a copy, since an older box may be using it.
        opened = folder.reading if _is_up_to_date(state_dir) else folder.a_copy
        with opened(state_dir) as db:
            return [person.name for person in players.everybody(db)]


def import_file(state_dir: Path, path: Path) -> str:
    state_dir = _of_one_box(state_dir)
    try:
        with path.open("rb") as file:
            entries = roster_file.entries_in(file.read(roster_file.MOST_BYTES + 1))
        with _trouble_named(state_dir), closing(_opened_to_write(state_dir)) as db, db:
            db.execute(f"PRAGMA busy_timeout = {_PATIENCE_MS}")
            db.execute("BEGIN IMMEDIATE")
            plan, added = roster.adding(db, entries)
            plan.apply(db)
    except OSError as error:
        raise BoxError(f"cannot read {path}: {error.strerror}") from error
    except roster.Refused as refusal:
        raise BoxError(f"{path}: {refusal}") from refusal
    return f"Added: {added}. Here already: {len(entries) - added}."


def _is_up_to_date(state_dir: Path) -> bool:
    if not (state_dir / folder.STORE).exists():
        return False
    with folder.reading(state_dir) as db:
        return bool(db.execute("PRAGMA user_version").fetchone()[0] == len(schema.MIGRATIONS))


def _opened_to_write(state_dir: Path) -> sqlite3.Connection:
    if _is_up_to_date(state_dir):
        return folder.open_store(state_dir)
    with closing(folder.lock(state_dir)):  # its format must not change under a box
        return folder.open_store(state_dir)


@contextmanager
def _trouble_named(state_dir: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise BoxError(f"no permission to use {error.filename}: try sudo") from error
    except (OSError, sqlite3.Error, folder.Ruined, UnicodeDecodeError) as error:
        raise BoxError(f"cannot use the records in {state_dir}: {error}") from error
