"""Keeps the names in the game as the roster has them, after a rename, a merge or an erasure."""

from concurrent.futures import Future
from functools import partial

from shutbox.play import naming
from shutbox.play.lineup import Guest
from shutbox_firmware.port import Port
from shutbox_firmware.store import names


class NameKeeper:
    def __init__(self, port: Port) -> None:
        self._port = port
        self._looked_after: object = None
        port.subscribe(self._look)

    def _look(self) -> None:
        """Look the names up off the game loop, if the roster or a seat may have changed."""
        box = self._port.snapshot()
        game = box.saved  # Somebody new has an id once their match is saved.
        places = game.match.key, game.match.seats, game.queue, game.options, game.fixture
        if (box.edits, places) != self._looked_after:
            self._looked_after = box.edits, places
            if naming.guests_in(game):
                self._port.read(partial(names.changes_to, game=game)).add_done_callback(
                    self._rename
                )

    def _rename(self, read: Future[dict[Guest, Guest]]) -> None:
        if read.cancelled() or read.exception():
            self._looked_after = None
        elif changes := read.result():
            game = self._port.snapshot().game
            if naming.renamed(game, changes) is not game:
                self._port.request(partial(naming.renamed, changes=changes))
