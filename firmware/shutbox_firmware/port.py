"""All that the pages and the link can know of the box, and do to it. It is safe from any thread."""

import sqlite3
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, TypeVar

from shutbox.play.allplay import Offer
from shutbox.play.game import Game
from shutbox.referee.view import View
from shutbox.wording.words import Words
from shutbox_firmware.store.dates import Clock
from shutbox_firmware.workers.worker import Worker

T = TypeVar("T")


@dataclass(frozen=True)
class Shown:
    """A view, and the game that it was made from, which says which of its names are pupils'."""

    view: View
    game: Game


@dataclass(frozen=True)
class Snapshot:
    shown: Shown
    game: Game
    saved: Game  # the newest that a power cut cannot take back
    revision: int  # grows whenever the store changes
    say: Words
    edits: int = 0  # grows whenever it is changed by anything but play

    @property
    def view(self) -> View:
        return self.shown.view


class Port(Protocol):
    clock: Clock

    @property
    def folder(self) -> Path:
        """The state folder, for backups and restores."""

    def snapshot(self) -> Snapshot:
        """The box as it stands."""

    def subscribe(self, watcher: Callable[[], None]) -> None:
        """Have the game loop call it after each new view and each save. It must not block."""

    def request(self, change: Callable[[Game], Game]) -> Future[None]:
        """Have the game loop change the game."""

    def read(self, query: Callable[[sqlite3.Connection], T]) -> Future[T]:
        """Ask the history something. The future has a BoxError if the store cannot be read."""

    def edit(self, change: Callable[[sqlite3.Connection], T]) -> Future[T]:
        """Change the history, once all that has been played is in it."""


class Attachment(Worker):
    """A worker on the far side of the port. The game loop reads what it has to tell."""

    offers: tuple[Offer, ...] = ()  # of all-play
    address = ""  # of the web pages
    wifi = ""  # the name of the hotspot that they are on
