"""The ladder of hints: words, then one lid, then the best move with its odds."""

from typing import NamedTuple

from shutbox.moves import NO_LIDS
from shutbox.odds import Coach, Odds
from shutbox.play.game import Game
from shutbox.variants import Lids

WORDS, ONE_LID, BEST_MOVE = 1, 2, 3


class Hint(NamedTuple):
    level: int
    lids: Lids = NO_LIDS
    best: Odds | None = None  # None at the top level means that the coach is not ready yet


class Help:
    """How much help has been asked for with the present throw."""

    def __init__(self) -> None:
        self.level = 0
        self.nudges = 0  # taps that asked about the lids as they now lie
        self.trust_offered = False  # with the lids as they now lie

    def lids_moved(self) -> None:
        self.nudges, self.trust_offered = 0, False

    def climb(self, game: Game) -> None:
        self.nudges += 1
        self.level = min(self.level + 1, _top_level(game))


def _top_level(game: Game) -> int:
    if not game.options.hints or not game.way.sees_dice:
        return WORDS
    return ONE_LID if game.match.rules.chips != "off" or not game.moves else BEST_MOVE


def hint(game: Game, level: int, good: Lids, coach: Coach | None) -> Hint:
    """Help for a player whose pending lids, less any that cannot work, are `good`."""
    if level == ONE_LID:
        wanted = next((set(move) - good for move in game.moves if good <= set(move)), set())
        return Hint(level, frozenset(sorted(wanted)[-1:]))
    if level == BEST_MOVE and coach:
        best = coach.moves(game.turn.open, game.turn.dice)[0]
        return Hint(level, best=best)
    return Hint(level)
