"""Where the lids are taken to be, on a box with some that are marked broken."""

from shutbox.moves import NO_LIDS, Lids
from shutbox.play.game import Game


def believed(game: Game, sensed: Lids) -> Lids:
    """A broken lid is down if it is counted, and otherwise up, whatever its switch says."""
    return (sensed - game.broken) | (game.broken & game.counted)


def on_trust(game: Game, sensed: Lids) -> Lids:
    """The fewest broken lids that would make a move of the pending ones."""
    if not game.broken or game.stage != "playing":
        return NO_LIDS
    pending = (sensed - game.broken) & game.turn.open
    extras = (frozenset(move) - pending for move in game.moves if pending < set(move))
    return min((extra for extra in extras if extra <= game.broken), key=len, default=NO_LIDS)
