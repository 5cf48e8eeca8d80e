"""Find which names in a game belong to pupils."""

from collections.abc import Collection

from shutbox.play.classroom import TEAM_NAME
from shutbox.play.game import Game
from shutbox.play.naming import guests_in
from shutbox.play.options import GENERIC_NAMES


def pupils_in(game: Game, pupil_ids: Collection[str]) -> set[str]:
    """Return the names of the roster's pupils, whatever they play.

    Every name counts in class mode, and afterwards so do those of the class's last match.
    """
    in_class = game.options.mode == "class"
    names = {seat.name for seat in game.match.seats if in_class or game.match.classroom}
    names |= {guest.name for guest in guests_in(game) if in_class or guest.player in pupil_ids}
    return names - {"", TEAM_NAME, *GENERIC_NAMES}
