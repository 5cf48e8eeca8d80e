"""The ladder of hints: words, then one lid."""

from dataclasses import dataclass

from shutbox.game import Game
from shutbox.moves import NO_LIDS, Lids

WORDS, ONE_LID = 1, 2


@dataclass(frozen=True)
class Hint:
    level: int
    lids: Lids = NO_LIDS


def top_level(game: Game) -> int:
    return ONE_LID if game.options.hints else WORDS


def hint(game: Game, level: int, pending: Lids) -> Hint:
    if level == WORDS:
        return Hint(level)
    move = next(move for move in game.moves if pending < set(move))
    return Hint(level, frozenset([max(set(move) - pending)]))
