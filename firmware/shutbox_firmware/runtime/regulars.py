"""The players whom the menu offers. They are read off the game loop, as the menu is opened."""

from concurrent.futures import Future
from functools import partial

from shutbox.play.players import Person
from shutbox_firmware.port import Port
from shutbox_firmware.store import players

_MOST = 80  # ten pages of the menu


class Regulars:
    def __init__(self) -> None:
        self.people: tuple[Person, ...] = ()

    def read_from(self, port: Port) -> None:
        port.read(partial(players.regulars_and_then_the_rest, most=_MOST)).add_done_callback(
            self._keep
        )

    def _keep(self, read: Future[list[Person]]) -> None:
        if not (read.cancelled() or read.exception()):
            self.people = tuple(read.result())
