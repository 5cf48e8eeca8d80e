"""The ladder of hints: words, then one lid, then the best move with its odds."""

from dataclasses import dataclass

from shutbox.moves import NO_LIDS, Lids
from shutbox.odds import Coach, Odds
from shutbox.play.game import Game

WORDS, ONE_LID, BEST_MOVE = 1, 2, 3


@dataclass(frozen=True)
class Hint:
    level: int
    lids: Lids = NO_LIDS
    best: Odds | None = None  # None at the top level means that the coach is not ready yet


def top_level(game: Game) -> int:
    if not game.options.hints or game.real_dice:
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
