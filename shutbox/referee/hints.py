"""Hints come in three levels: words, then one lid, then the best move with its odds.

In class the words come with a count of the dots, the lid is part of a sum, and there are no odds.
"""

from dataclasses import dataclass, replace

from shutbox.moves import NO_LIDS, Target, targets_for
from shutbox.odds import Coach, Odds
from shutbox.play.game import Game
from shutbox.variants import Lids, Move

WORDS, ONE_LID, BEST_MOVE = 1, 2, 3
_EXTRA_SECONDS_FOR_THE_VERDICT, _SECONDS_PER_STEP = 0.8, 0.8


@dataclass(frozen=True)
class Hint:
    level: int
    lids: Lids = NO_LIDS
    best: Odds | None = None  # At the top level, None means that the coach is not ready yet.
    step: int = 0  # In class a hint is shown step by step, and this is the present step.
    last_step: int = 0


class HelpState:
    """This tracks how much help has been asked for with the present throw."""

    def __init__(self) -> None:
        self.level = 0
        self.help_taps = 0  # This counts the taps that have asked for help since a lid last moved.
        # The box asks about a broken lid only once, until a lid moves.
        self.asked_about_broken_lids = False
        # This is true once a lid has been hinted and some lid has moved since.
        self.is_being_followed = False
        self._asked_at = 0.0

    def lids_moved(self) -> None:
        self.help_taps, self.asked_about_broken_lids = 0, False
        self.is_being_followed = self.level >= ONE_LID

    def next_level(self, game: Game, now: float) -> None:
        self.help_taps += 1
        self.level, self._asked_at = min(self.level + 1, _top_level(game)), now

    def step_at(self, now: float) -> int:
        """Return the step of a hint in class: 0 is the verdict, and the dots or the lid follow."""
        seconds = now - self._asked_at - _EXTRA_SECONDS_FOR_THE_VERDICT
        return max(0, int(seconds / _SECONDS_PER_STEP))


def _top_level(game: Game) -> int:
    if not game.options.hints or not game.play_mode.sees_dice:
        return WORDS
    has_a_best_move = game.moves and game.match.rules.chips == "off" and not game.play_mode.teaches
    return BEST_MOVE if has_a_best_move else ONE_LID


def hint(game: Game, level: int, good: Lids, moves: list[Move], coach: Coach | None) -> Hint:
    """Return a hint that leads to one of `moves`.

    `good` holds the player's pending lids, less any that cannot work.
    """
    if level == ONE_LID:
        moves = _teaching_moves(game, moves) if game.play_mode.teaches else moves
        wanted = next((set(move) - good for move in moves if good <= set(move)), set())
        return Hint(level, frozenset(sorted(wanted)[-1:]))
    if level == BEST_MOVE and coach:
        best = coach.moves(game.turn.open, game.turn.dice)[0]
        return Hint(level, best=best)
    return Hint(level)


def at_step(hint: Hint, game: Game, step: int) -> Hint:
    """Return a hint in class as it stands at that step.

    Dots are counted only for a throw whose one target is their number.
    """
    dots, targets = sum(game.turn.dice), targets_for(game.match.rules.flips, game.turn.dice)
    counting_helps = hint.level == WORDS and targets == (Target(dots),)
    last_step = dots if counting_helps else len(hint.lids)
    return replace(hint, step=min(step, last_step), last_step=last_step)


def _teaching_moves(game: Game, moves: list[Move]) -> list[Move]:
    """Return the moves to hint to a child, with a lid for each die first as the easiest.

    The total's own lid leaves nothing to work out, so it is a last resort.
    """
    dice = game.turn.dice
    own_lids = [(total,) for total, _ in targets_for(game.match.rules.flips, dice)]
    splits = [move for move in moves if move not in own_lids]
    return sorted(splits, key=lambda move: move != tuple(sorted(dice))) or moves
