"""A bug in the referee costs the game under way at most, and is named."""

import logging
from collections.abc import Callable
from dataclasses import replace

from shutbox.play.game import Game
from shutbox.referee.referee import Referee
from shutbox.referee.view import Fault
from shutbox.variants import Lids
from shutbox.wording import faults
from shutbox_firmware.errors import BoxError

log = logging.getLogger(__name__)


class Recovery:
    def __init__(self, new_referee: Callable[[Game, Lids], Referee]) -> None:
        self._new_referee = new_referee
        self._fault: Fault | None = None
        self._in_match = ""

    def fault(self, game: Game) -> Fault | None:
        """It is shown until the next match."""
        return self._fault if game.match.key == self._in_match else None

    def referee_for(self, game: Game, down: Lids) -> Referee:
        """For that game if it can be shown, or else for a lobby with its settings and marks."""
        try:
            return self._new_referee(game, down)
        except Exception as error:
            lobby = replace(game.without_its_match(), queue=(), fixture=None)
            self._note(error, lobby)
        try:
            return self._new_referee(lobby, down)
        except Exception as error:
            raise BoxError(
                f"the game cannot be shown ({error!r:.80}), and its scores are untouched"
            ) from error

    def referee_after(self, error: Exception, game: Game, down: Lids) -> Referee:
        """A new referee for the last game that was sound. It asks whether to carry on."""
        self._note(error, game)
        return self.referee_for(game, down)

    def _note(self, error: Exception, game: Game) -> None:
        fault = faults.GAME_FAILED.about(error=type(error).__name__)
        if fault != self.fault(game):  # the same bug may be met at every poll
            log.error("The game failed", exc_info=error)
        self._fault, self._in_match = fault, game.match.key
