"""Carries out a restore: the file is unpacked and checked, and only then put in place."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from shutbox_firmware.features.backup import archive, checking, disk, handover, replacing
from shutbox_firmware.features.backup.preview import Preview, preview_of, saved_in
from shutbox_firmware.features.backup.work import Report
from shutbox_firmware.store import folder as files

_LOOK_SECONDS = 0.05


def prepare(file: Path, scratch: Path, report: Report) -> Preview:
    """Unpack and check the file in an open scratch folder, and return what it would change."""
    ready = scratch / replacing.READY
    archive.unpack(file, ready, report)
    if file.parent == scratch:
        file.unlink()  # It is an upload, whose space is wanted.
    was_damaged = checking.make_ready(ready, report)
    return preview_of(ready, scratch.parent, was_damaged)


def put_in_place(
    scratch: Path, report: Report, wake_the_box: Callable[[], object] = lambda: None
) -> int | None:
    """Restore what was prepared, beside a running box or not, and return the old copy's number."""
    state_dir, ready = scratch.parent, scratch / replacing.READY
    _match_the_page_size(ready, state_dir / files.STORE)
    disk.give_to_the_owner_of(state_dir, ready)
    request = None
    # A box that stops at any point leaves its lock, and the work, to this.
    while not (holder := _lock_if_it_is_free(state_dir, scratch)):
        request = request or handover.Request(state_dir, report)
        wake_the_box()
        if request.is_done():
            return request.kept
        time.sleep(_LOOK_SECONDS)
    with closing(holder):
        if request and request.has_an_answer and request.is_done():
            return request.kept
        return replacing.replace_the_store(state_dir, report, saved_in(state_dir))


def _match_the_page_size(ready: Path, store: Path) -> None:
    """Give the new store the old one's page size, without which SQLite will not write over it."""
    if not (store.exists() and store.stat().st_size):
        return  # SQLite would take it for a new store, and drop its log.
    try:
        with closing(files.connect(store, read_only=True)) as old:
            [wanted] = old.execute("PRAGMA page_size").fetchone()
    except sqlite3.Error:
        return
    with closing(files.connect(ready)) as new:
        if new.execute("PRAGMA page_size").fetchone() != (wanted,):
            new.executescript(f"PRAGMA page_size = {wanted}; VACUUM")


def _lock_if_it_is_free(state_dir: Path, scratch: Path) -> sqlite3.Connection | None:
    if not (state_dir / files.LOCK).exists():  # The service must own it from the first.
        draft = scratch / "new-lock"
        draft.touch(exist_ok=False)
        disk.give_to_the_owner_of(state_dir, draft)
        draft.rename(state_dir / files.LOCK)
    try:
        return files.lock(state_dir)
    except files.InUse:
        return None
