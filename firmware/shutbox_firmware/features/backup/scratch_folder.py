"""A folder beside the store, for one backup or restore at a time. A Pi's /tmp is its memory."""

import shutil
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from shutbox_firmware.features.backup import disk, words
from shutbox_firmware.features.backup.work import Busy
from shutbox_firmware.store import folder as files

_TRIES, _PAUSE_SECONDS = 5, 0.1


@contextmanager
def opened(state_dir: Path) -> Iterator[Path]:
    """It is empty, but for its lock, and is removed afterwards."""
    workshop = state_dir / files.SCRATCH
    holder = _locked(workshop)
    try:
        for path in workshop, workshop / files.LOCK:
            disk.give_to_the_owner_of(state_dir, path)
        for leftover in workshop.iterdir():
            if leftover.name != files.LOCK:
                shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()
        yield workshop
    finally:
        _remove(workshop, holder)


def _locked(workshop: Path) -> sqlite3.Connection:
    """A running box may take it for a leftover, and hold it or remove it, until it is locked."""
    if workshop.is_symlink():
        workshop.unlink()  # or whatever it leads to would be emptied
    for tries_left in reversed(range(_TRIES)):
        try:
            holder = files.lock(workshop)
            if (workshop / files.LOCK).exists():
                return holder
            holder.close()
        except files.InUse:
            pass
        except sqlite3.Error:
            if not tries_left:
                raise
        time.sleep(_PAUSE_SECONDS)
    raise Busy(words.ALREADY_AT_WORK)


def is_in_use(workshop: Path) -> bool:
    """One that nobody holds was left by a power cut, and is removed."""
    try:
        _remove(workshop, files.lock(workshop))
    except files.InUse:
        return True
    except (OSError, sqlite3.Error):
        with suppress(OSError):
            workshop.rmdir()  # root had only just made it
    return False


def _remove(workshop: Path, holder: sqlite3.Connection) -> None:
    with closing(holder):
        shutil.rmtree(workshop, ignore_errors=True)
    if sys.platform == "win32":  # where a file that is open cannot be removed
        shutil.rmtree(workshop, ignore_errors=True)
