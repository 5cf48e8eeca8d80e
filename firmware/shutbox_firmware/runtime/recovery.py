"""A bug in the referee is reported as a fault, and costs at most the match under way."""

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
        self._failed_match_key = ""

    def fault(self, game: Game) -> Fault | None:
        """Return the last failure's fault, until the next match starts."""
        return self._fault if game.match.key == self._failed_match_key else None

    def referee_for(self, game: Game, down: Lids) -> Referee:
        """Return a referee for the game or, if that fails, for a lobby with its settings."""
        try:
            return self._new_referee(game, down)
        except Exception as error:
            lobby = replace(game.without_its_match(), queue=(), fixture=None)
            self._record_failure(error, lobby)
        try:
            return self._new_referee(lobby, down)
        except Exception as error:
            raise BoxError(
                f"the game cannot be shown ({error!r:.80}), and its scores are untouched"
            ) from error

    def referee_after(self, error: Exception, game: Game, down: Lids) -> Referee:
        """Record the error, and return a referee that offers to resume the last good game."""
        self._record_failure(error, game)
        return self.referee_for(game, down)

    def _record_failure(self, error: Exception, game: Game) -> None:
        fault = faults.GAME_FAILED.about(error=type(error).__name__)
        if fault != self.fault(game):  # The same bug may recur at every poll.
            log.error("The game failed", exc_info=error)
        self._fault, self._failed_match_key = fault, game.match.key
