"""Find which names in a game belong to pupils."""

from shutbox.play.classroom import TEAM_NAME
from shutbox.play.game import Game
from shutbox.play.options import GENERIC_NAMES


def pupils_in(game: Game) -> set[str]:
    """Return every name in class mode, and afterwards those of the class's last match."""
    in_class = game.options.mode == "class"
    names = {seat.name for seat in game.match.seats if in_class or game.match.classroom}
    if in_class:
        waiting = *game.queue, *(game.fixture.guests if game.fixture else ())
        names |= {*game.options.names, *(guest.name for guest in waiting)}
    return names - {"", TEAM_NAME, *GENERIC_NAMES}
