"""What the menu needs of the records. It is read off the game loop, as its page is come to."""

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
_MOST = 80  # ten pages of the menu


class Regulars:
    def __init__(self) -> None:
        self._people: Future[list[Person]] = Future()
        self._known: list[Person] = []  # as last read
        self._head_starts: Future[dict[str, int]] = Future()
        self.suggest_head_starts: Callable[[Connection, Match], dict[str, int]] = lambda *_: {}

    def read_from(self, port: Port) -> None:
        self._known = self.people()
        self._people = port.read(partial(players.regulars_and_then_the_rest, most=_MOST))

    def people(self) -> list[Person]:
        return _so_far(self._people, self._known)

    def work_out_head_starts(self, port: Port) -> None:
        match = port.snapshot().game.next_match()
        self._head_starts = port.read(lambda db: self.suggest_head_starts(db, match))

    def head_starts(self) -> dict[str, int]:
        return _so_far(self._head_starts, {})


def _so_far(read: Future[T], until_then: T) -> T:
    is_there = read.done() and not (read.cancelled() or read.exception())
    return read.result() if is_there else until_then
