"""Time the rival's turn, so that each throw and each move can be read and heard."""

from collections.abc import Callable

from shutbox.odds import Coach
from shutbox.play import rival
from shutbox.play.actions import Action
from shutbox.play.game import Game
from shutbox.variants import Move

_BEFORE_SECONDS, _AFTER_SECONDS = 0.8, 2.5
_TUMBLING_SECONDS, _DICE_SECONDS, _MOVE_SECONDS = 0.4, 0.9, 1.5
_HURRIED_SHARE = 0.1  # After a tap, the throws take this share of their time.
_LONGEST_CALL_SECONDS = 10.0  # A speaker that has stuck must not stop the game.


class RivalsTurn:
    def __init__(self, random: Callable[[], float]) -> None:
        self._random = random
        self.has_begun = False  # Once it has begun, the real lids count for nothing.
        self.move: Move = ()  # This is the move that it is showing.
        self.dice_in_hand = 2
        self._step_began: float | None = None
        self.is_hurried = False

    @property
    def tumbling_seconds(self) -> float:
        return _TUMBLING_SECONDS * (_HURRIED_SHARE if self.is_hurried else 1)

    def wait(self) -> None:
        """Stop the clock while an overlay covers the game. The step starts again afterwards."""
        self._step_began = None

    def action(
        self, game: Game, now: float, lids_are_up: bool, is_speaking: bool, coach: Coach | None
    ) -> Action | None:
        """Return the rival's next action if it is time for one, which the caller must apply.

        This is not called while the dice tumble.
        """
        self.has_begun |= lids_are_up or game.stage != "due"
        if not (self.has_begun and coach):
            return None
        if self._step_began is None:
            self._step_began = now
        if now < self._step_began + self._seconds_for_this_step(game, is_speaking):
            return None
        self._step_began = None
        if game.stage == "ended":
            return "move-on"
        if game.stage == "playing" and not game.moves:
            return "end-turn"
        level, turn = game.match.rival or "", game.turn
        if game.stage == "playing" and not self.move:
            self.move = rival.move_for(level, turn.open, turn.dice, coach, self._random)
            return None
        board = turn.open.difference(self.move)
        self.dice_in_hand = rival.dice_for(level, board, game.match.rules, coach)
        return "count" if self.move else "throw"

    def _seconds_for_this_step(self, game: Game, is_speaking: bool) -> float:
        if game.stage == "playing" and not game.moves:
            return 0
        if is_speaking and not self.is_hurried:
            return _LONGEST_CALL_SECONDS
        if game.stage == "ended":
            return _AFTER_SECONDS
        in_play = _MOVE_SECONDS if self.move else _DICE_SECONDS
        seconds = _BEFORE_SECONDS if game.stage == "due" else in_play
        return seconds * (_HURRIED_SHARE if self.is_hurried else 1)
