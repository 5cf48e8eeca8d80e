"""Saves the game, off the game loop. Whatever the disk does, play goes on."""

import contextlib
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from shutbox.game import Game
from shutbox.match import Match
from shutbox.resume import Basis
from shutbox.turn import Turn
from shutbox.view import Fault
from shutbox_firmware.errors import BoxError
from shutbox_firmware.jobs import Jobs, run_jobs
from shutbox_firmware.store import folder as files
from shutbox_firmware.store import history, state
from shutbox_firmware.worker import NEVER, Worker

STALL_SECONDS = 2.0
_RETRY_SECONDS = 2.0
_DISK_ERRORS = (OSError, sqlite3.Error, files.Ruined, files.TooNew, files.InUse, UnicodeDecodeError)
_STALLED = Fault("Not saving", "The box is not saving: the disk is not answering.")


@dataclass(frozen=True)
class _Unsaved:
    match: Match
    started: int
    unfinished: dict[tuple[int, int], Turn] = field(default_factory=dict)


class Saver(Worker):
    name = "saver"

    def __init__(self, folder: Path, basis: Basis) -> None:
        super().__init__()
        self.folder = folder
        self._basis = basis
        self._lock: sqlite3.Connection | None = None
        self._db: sqlite3.Connection | None = None
        self._mailbox = threading.Lock()  # never held while the disk is touched
        self._matches: dict[str, _Unsaved] = {}
        self._waiting_since: float | None = None
        self._posted_at = self._retry_at = 0.0
        self._failure: Fault | None = None
        self._ruin: Fault | None = None
        self._found_ruined = self._unread = self._log_to_scrub = False
        self.found_late: Game | None = None  # in a store that could not be read at the start
        self._edits = Jobs()
        self.revision = 0  # grows whenever the store changes
        self.watchers: list[Callable[[], None]] = []
        self.game = self._on_disk = self._load()

    def post(self, game: Game, now: float) -> None:
        match, turn = game.match, game.turn
        with self._mailbox:
            self.game, self._posted_at = game, now
            self._unread, self.found_late = False, None
            if self._waiting_since is None:
                self._waiting_since = now
            if match.key:
                old = self._matches.get(match.key) or _Unsaved(match, int(time.time()))
                playing = {(turn.round, turn.seat): turn} if turn.throws else {}
                self._matches[match.key] = _Unsaved(match, old.started, old.unfinished | playing)
        self.mail.set()

    def worth_waiting_for(self, now: float) -> bool:
        """Whether a save is under way, and has neither failed nor stalled."""
        return self._waiting_since is not None and not self._not_saving(now)

    def safe_game(self, now: float) -> Game:
        """The newest that a power cut cannot take back; or with no working disk, the newest."""
        return self.game if self._not_saving(now) else self._on_disk

    def faults(self, now: float) -> list[Fault | None]:
        return [self._not_saving(now), self._ruin]

    def _not_saving(self, now: float) -> Fault | None:
        since = self._waiting_since
        stalled = since is not None and now >= since + STALL_SECONDS
        return self._failure or (_STALLED if stalled else None)

    def check_for_ruin(self) -> None:
        """A chore: it reads the whole store."""
        if self._db and not files.is_sound(self.folder):
            self._found_ruined = True
            self.mail.set()

    def edit(self, change: Callable[[sqlite3.Connection], None]) -> Future[None]:
        """Change the history, after all that has been posted is in it."""
        return self._edits.submit(partial(self._edit, change), wake=self.mail)

    def _edit(self, change: Callable[[sqlite3.Connection], None]) -> None:
        if self._failure or not self._db:
            raise BoxError("The box is not saving, so its records cannot be changed.")
        with self._db as db:
            change(db)
        self.revision += 1
        self._log_to_scrub = True
        self._scrub_the_log()

    def _scrub_the_log(self) -> None:
        """What was erased lingers in SQLite's log, which cannot be emptied under a reader."""
        if self._log_to_scrub and self._db:
            with contextlib.suppress(sqlite3.Error):
                self._log_to_scrub = self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[
                    0
                ]

    def step(self, now: float) -> float:
        edits = self._edits.take()
        delay = self._try_to_save(now)
        if self._waiting_since is None:
            self._scrub_the_log()
        run_jobs(edits)
        return min(delay, _RETRY_SECONDS) if self._log_to_scrub else delay

    def _try_to_save(self, now: float) -> float:
        if self._waiting_since is None and not (self._failure or self._found_ruined):
            return NEVER
        if self._failure and now < self._retry_at:
            return self._retry_at - now
        try:
            if self._unread:  # nobody has played since, so what is on disk is the newer
                game = state.read_game(self._connect(), self._basis)
                with self._mailbox:
                    self._unread, self.found_late = False, game if self._unread else None
            else:
                self._save()
        except _DISK_ERRORS as error:
            self._fail(error)
            self._retry_at = now + _RETRY_SECONDS
            return 0 if self._found_ruined and not self._failure else _RETRY_SECONDS
        self._failure = None
        return NEVER

    def close(self) -> None:
        if self._waiting_since is not None:
            with contextlib.suppress(*_DISK_ERRORS):
                self._save()
        self.drop()

    def drop(self) -> None:
        """Let go of the files, saving nothing more."""
        self._disconnect()
        if self._lock:
            self._lock.close()
        self._lock = None

    def _load(self) -> Game:
        with contextlib.suppress(OSError):
            if not (self.folder / files.STORE).stat().st_size:
                sentence = "The store of scores was found empty, so a new one was started."
                self._ruin = Fault("Old scores damaged", sentence, urgent=False)
        try:
            return state.read_game(self._connect(), self._basis)
        except files.InUse:
            raise
        except _DISK_ERRORS as error:
            self._fail(error)
            if not (self._found_ruined or isinstance(error, files.TooNew)):
                with contextlib.suppress(*_DISK_ERRORS), files.a_copy(self.folder) as copy:
                    return state.read_game(copy, self._basis)
                self._unread = True
        return Game.fresh(self._basis.rules, self._basis.options)

    def _connect(self) -> sqlite3.Connection:
        if self._db and not (self.folder / files.STORE).exists():
            self.drop()  # writes to a deleted file would seem to work
        self._lock = self._lock or files.lock(self.folder)
        if self._found_ruined:
            aside = files.keep_aside(self.folder)
            self._disconnect()
            self._found_ruined = False
            sentence = f"The saved scores were damaged. They are kept aside as {aside}."
            self._ruin = Fault("Old scores damaged", sentence, urgent=False)
        self._db = self._db or files.open_store(self.folder)
        return self._db

    def _disconnect(self) -> None:
        if self._db:
            with contextlib.suppress(sqlite3.Error):
                self._db.close()
        self._db = None

    def _save(self) -> None:
        """Everything that is waiting, in one transaction."""
        with self._mailbox:
            game, matches = self.game, dict(self._matches)
        if game.match.key:  # even if it has not changed, since the store may be a new one
            matches.setdefault(game.match.key, _Unsaved(game.match, int(time.time())))
        with self._connect() as db:
            for unsaved in matches.values():
                history.write_match(
                    db, unsaved.match, unsaved.started, [*unsaved.unfinished.values()]
                )
            state.write_game(db, game, self._basis)
        self.revision += 1
        with self._mailbox:
            for key, unsaved in matches.items():
                if self._matches.get(key) is unsaved:
                    del self._matches[key]
            self._waiting_since = None if self.game is game else self._posted_at
        self._on_disk = game
        for watcher in self.watchers:
            watcher()

    def _fail(self, error: Exception) -> None:
        self._disconnect()
        if files.is_ruin(error) and not self._found_ruined:
            self._found_ruined = True
        else:
            self._failure = Fault("Not saving", f"The box is not saving: {self._cause(error)}.")

    def _cause(self, error: Exception) -> str:
        if isinstance(error, files.TooNew | files.InUse):
            return str(error)
        return f"cannot write in {self.folder} ({getattr(error, 'strerror', None) or error})"
