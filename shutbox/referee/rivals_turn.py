"""Time the rival's turn, so that it is slow enough to follow but takes under 15 seconds."""

import math
from collections.abc import Callable

from shutbox.odds import Coach
from shutbox.play import rival
from shutbox.play.actions import Action
from shutbox.play.game import Game
from shutbox.variants import Move

_BEFORE_SECONDS, _THROWS_SECONDS, _AFTER_SECONDS = 0.8, 11.2, 2.2
_LONGEST_THROW, _HURRIED_THROW = 2.2, 0.25
# The shortest throw gets this fraction of an equal share of the time for each lid.
_SHORTEST_SHARE = 0.9
_THROWS_PER_LID = 0.7  # A long turn has about this many throws for each lid.
# These are fractions of a throw's time. The dice tumble, then rest, and then the move is shown.
_TUMBLING, _BEFORE_THE_MOVE = 0.2, 0.5


class RivalsTurn:
    def __init__(self, random: Callable[[], float]) -> None:
        self._random = random
        self.has_begun = False  # Once it has begun, the real lids count for nothing.
        self.move: Move = ()  # This is the move that it is showing.
        self.dice_in_hand = 2
        self._ends_at = math.inf  # Its throws should be over by this time.
        self._step_began: float | None = None
        self._seconds = _LONGEST_THROW  # The present throw takes this long.
        self.is_hurried = False

    @property
    def tumbling_seconds(self) -> float:
        return _TUMBLING * self._seconds

    def hurry(self) -> None:
        self.is_hurried, self._seconds = True, _HURRIED_THROW

    def wait(self) -> None:
        """Stop the clock while an overlay covers the game. The timing starts again afterwards."""
        self._step_began, self._ends_at = None, math.inf

    def action(
        self, game: Game, now: float, lids_are_up: bool, coach: Coach | None
    ) -> Action | None:
        """Return the rival's next action if it is time for one, which the caller must apply.

        This is not called while the dice tumble.
        """
        self.has_begun |= lids_are_up or game.stage != "due"
        if not (self.has_begun and coach):
            return None
        if self._step_began is None:
            self._step_began = now
            self._ends_at = now + _BEFORE_SECONDS + _THROWS_SECONDS
        seconds = now - self._step_began
        if game.stage == "ended":
            return "move-on" if seconds >= _AFTER_SECONDS else None
        if game.stage == "due":
            is_due = self.is_hurried or seconds >= _BEFORE_SECONDS
            return self._ready_to_throw("throw", game, now, coach) if is_due else None
        if not game.moves:
            self._step_began = now
            return "end-turn"
        if not self.move and seconds >= _BEFORE_THE_MOVE * self._seconds:
            turn = game.turn
            self.move = rival.move_for(_level(game), turn.open, turn.dice, coach, self._random)
        elif self.move and seconds >= self._seconds:
            return self._ready_to_throw("count", game, now, coach)
        return None

    def _ready_to_throw(self, action: Action, game: Game, now: float, coach: Coach) -> Action:
        board = game.turn.open.difference(self.move)
        self.dice_in_hand = rival.dice_for(_level(game), board, game.match.rules, coach)
        self._step_began = now
        if board and not self.is_hurried:
            self._seconds = _seconds_for_a_throw(
                self._ends_at - now, len(board), len(game.match.rules.opening)
            )
        return action


def _level(game: Game) -> str:
    return game.match.rival or ""


def _seconds_for_a_throw(seconds_left: float, lids: int, of: int) -> float:
    """Return the seconds for one throw, leaving enough for a throw for each open lid."""
    shortest = min(_LONGEST_THROW, _SHORTEST_SHARE * _THROWS_SECONDS / of)
    even = seconds_left / max(1, _THROWS_PER_LID * lids)
    most = seconds_left - shortest * (lids - 1)
    return max(shortest, min(even, most, _LONGEST_THROW))
