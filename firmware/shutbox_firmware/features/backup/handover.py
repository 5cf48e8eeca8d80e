"""Passes a restore to a box that is running, from its own pages or from the command.

Only the box can replace its store, or it would save its old game over the new one. It is asked by
a file in the scratch folder, which it renames as it takes the job, and again when it has answered.
"""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, get_args

from shutbox_firmware.features.backup import disk, replacing, scratch_folder, words
from shutbox_firmware.features.backup.work import (
    BackupError,
    BadFile,
    Busy,
    Report,
    Stage,
    Unanswered,
    disk_trouble_named,
)
from shutbox_firmware.store import folder as files
from shutbox_firmware.store.saver import Saver
from shutbox_firmware.store.state import Saved

# This is given the box's present game, and what to call before the store's file is replaced.
Replacing = Callable[[Saved, Callable[[], None]], int | None]

PATIENCE_SECONDS, _SILENCE_SECONDS = 10.0, 300.0
_ASKED, _TAKEN, _ANSWERED = "asked", "taken", "answered"
_NOTE_BYTES = 1024  # A note is overwritten in place, so that it can report a full disk.
_KINDS = {kind.__name__: kind for kind in (BackupError, BadFile, Busy)}


def _write(path: Path, **note: object) -> None:
    with suppress(OSError), path.open("r+b") as file:
        file.write(json.dumps(note).encode().ljust(_NOTE_BYTES))


def _read(path: Path) -> dict[str, Any]:
    with suppress(OSError, ValueError):  # It may be half written.
        return dict(json.loads(path.read_bytes()))
    return {}


class Request:
    """This asks the box to restore the store that is ready in the scratch folder."""

    def __init__(self, state_dir: Path, report: Report) -> None:
        self._state_dir, self._report = state_dir, report
        self._scratch = state_dir / files.SCRATCH
        self._news: dict[str, Any] = {}
        self._heard_at = time.monotonic()
        self.kept: int | None = None
        draft = self._scratch / "asking"
        with draft.open("xb") as file:
            file.write(b"{}".ljust(_NOTE_BYTES))
        disk.give_to_the_owner_of(state_dir, draft)
        draft.rename(self._scratch / _ASKED)

    @property
    def has_an_answer(self) -> bool:
        return (self._scratch / _ANSWERED).exists()

    def is_done(self) -> bool:
        """Return whether the box has finished. Raise BackupError if it failed or is silent."""
        if self.has_an_answer:
            answer = _read(self._scratch / _ANSWERED)
            if "refused" in answer:
                raise _KINDS[answer["kind"]](answer["refused"], **answer["arguments"])
            if "kept" not in answer:
                raise Unanswered(words.BOX_WENT_SILENT)
            self.kept = answer["kept"]
            return True
        news = _read(self._scratch / _TAKEN)
        if news != self._news and news.get("stage") in get_args(Stage):
            self._news, self._heard_at = news, time.monotonic()
            self._report(news["stage"], news["fraction"])
        silence = time.monotonic() - self._heard_at
        if silence >= PATIENCE_SECONDS and self._withdrawn():
            raise BackupError(words.BOX_SILENT, folder=str(self._state_dir))
        if silence >= _SILENCE_SECONDS:
            raise Unanswered(words.BOX_WENT_SILENT)
        return False

    def _withdrawn(self) -> bool:
        """Withdraw the request, and return False if the box has already taken it."""
        try:
            (self._scratch / _ASKED).unlink()
        except FileNotFoundError:
            return False
        return True


def serve_for(saver: Saver) -> None:
    """Have the saver take up any restore that is left in its folder."""

    def look() -> None:
        with suppress(OSError):
            if (saver.folder / files.SCRATCH).exists():
                serve(saver.folder, saver.with_play_stopped)

    saver.look_for_a_restore = look


def serve(state_dir: Path, with_play_stopped: Callable[[Replacing], int | None]) -> None:
    """Carry out the restore that the scratch folder asks for, if there is one."""
    folder = state_dir / files.SCRATCH
    if not scratch_folder.is_in_use(folder):
        return
    try:
        taken = (folder / _ASKED).rename(folder / _TAKEN)
    except OSError:
        return

    def report(stage: Stage, fraction: float | None) -> None:
        _write(taken, stage=stage, fraction=fraction)

    try:
        with disk_trouble_named():
            kept = with_play_stopped(partial(replacing.replace_the_store, state_dir, report))
        _write(taken, kept=kept)
    except BackupError as error:
        _write(taken, kind=type(error).__name__, refused=error.message, arguments=error.arguments)
    finally:
        with suppress(OSError):
            taken.rename(folder / _ANSWERED)
