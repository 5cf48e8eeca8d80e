"""Provides a folder beside the store for one backup or restore, since a Pi's /tmp is its memory."""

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
    """Yield the scratch folder, locked and otherwise empty, and remove it afterwards."""
    scratch = state_dir / files.SCRATCH
    holder = _locked(scratch)
    try:
        for path in scratch, scratch / files.LOCK:
            disk.give_to_the_owner_of(state_dir, path)
        for leftover in scratch.iterdir():
            if leftover.name != files.LOCK:
                shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()
        yield scratch
    finally:
        _remove(scratch, holder)


def _locked(scratch: Path) -> sqlite3.Connection:
    """Lock the folder, with retries, since a running box may take it for a leftover until then."""
    if scratch.is_symlink():
        scratch.unlink()  # Otherwise whatever it leads to would be emptied.
    for tries_left in reversed(range(_TRIES)):
        try:
            holder = files.lock(scratch)
            if (scratch / files.LOCK).exists():
                return holder
            holder.close()
        except files.InUse:
            pass
        except sqlite3.Error:
            if not tries_left:
                raise
        time.sleep(_PAUSE_SECONDS)
    raise Busy(words.ALREADY_AT_WORK)


def is_in_use(scratch: Path) -> bool:
    """Return whether anybody holds the folder. If not, a power cut left it, and it is removed."""
    try:
        _remove(scratch, files.lock(scratch))
    except files.InUse:
        return True
    except (OSError, sqlite3.Error):
        with suppress(OSError):
            scratch.rmdir()  # Root may only just have made it.
    return False


def _remove(scratch: Path, holder: sqlite3.Connection) -> None:
    with closing(holder):
        shutil.rmtree(scratch, ignore_errors=True)
    if sys.platform == "win32":  # Windows cannot remove a file that is open.
        shutil.rmtree(scratch, ignore_errors=True)
