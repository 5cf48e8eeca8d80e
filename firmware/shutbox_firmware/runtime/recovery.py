"""A bug in the referee costs the game under way at most, and is named."""

import logging
from collections.abc import Callable
from dataclasses import replace

from shutbox.moves import Lids
from shutbox.play.game import Game
from shutbox.referee.referee import Referee
from shutbox.referee.view import Fault
from shutbox_firmware.errors import BoxError

log = logging.getLogger(__name__)


class Recovery:
    def __init__(self, new_table: Callable[[Game, Lids], Referee]) -> None:
        self._new_table = new_table
        self._fault: Fault | None = None
        self._in_match = ""

    def fault(self, game: Game) -> Fault | None:
        """It is told until the next match."""
        return self._fault if game.match.key == self._in_match else None

    def table_for(self, game: Game, down: Lids) -> Referee:
        """For that game if it can be shown, or else for a lobby with its settings and marks."""
        try:
            return self._new_table(game, down)
        except Exception as error:
            fresh = Game.fresh(game.rules, game.options)
            lobby = replace(fresh, markbook=game.markbook, broken=game.broken)
            self._note(error, lobby)
        try:
            return self._new_table(lobby, down)
        except Exception as error:
            raise BoxError(
                f"the game cannot be shown ({error!r:.80}), and its scores are untouched"
            ) from error

    def table_after(self, error: Exception, game: Game, down: Lids) -> Referee:
        """A new referee for the last game that was sound. It asks whether to carry on."""
        self._note(error, game)
        return self.table_for(game, down)

    def _note(self, error: Exception, game: Game) -> None:
        sentence = f"The game has failed ({type(error).__name__}). Past matches are kept."
        fault = Fault("Game fault", f"{sentence} See the log.", urgent=False)
        if fault != self.fault(game):  # the same bug may be met at every poll
            log.error("The game failed", exc_info=error)
        self._fault, self._in_match = fault, game.match.key
