"""The menu's players and head starts are read off the game loop, when their page opens."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from sqlite3 import Connection
from typing import TypeVar

from shutbox.play.match import Match
from shutbox.play.players import Person
from shutbox_firmware.port import Port
from shutbox_firmware.store import players

T = TypeVar("T")
_MAX_PEOPLE = 80  # This fills a dozen pages of the menu.


class Regulars:
    def __init__(self) -> None:
        self._people: Future[list[Person]] = Future()
        self._known: list[Person] = []  # These are shown until the new read finishes.
        self._head_starts: Future[dict[str, int]] = Future()
        self.suggest_head_starts: Callable[[Connection, Match], dict[str, int]] = lambda *_: {}

    def load_people(self, port: Port) -> None:
        self._known = self.people()
        self._people = port.read(partial(players.regulars_and_then_the_rest, most=_MAX_PEOPLE))

    def people(self) -> list[Person]:
        return _result_or(self._people, self._known)

    def load_head_starts(self, port: Port) -> None:
        match = port.snapshot().game.next_match()
        self._head_starts = port.read(lambda db: self.suggest_head_starts(db, match))

    def head_starts(self) -> dict[str, int]:
        return _result_or(self._head_starts, {})


def _result_or(read: Future[T], default: T) -> T:
    has_succeeded = read.done() and not (read.cancelled() or read.exception())
    return read.result() if has_succeeded else default
