from collections.abc import Callable, Sequence
from typing import NamedTuple

from shutbox.play.allplay import Offer
from shutbox.play.players import Person


class BoxFeatures(NamedTuple):
    """What this box has besides its lids."""

    web: bool = False
    name: str = ""  # in its room, if it is linked
    new_key: Callable[[], str] = str  # for each match
    regulars: Callable[[], Sequence[Person]] = tuple
    offers: Callable[[], Sequence[Offer]] = tuple  # of all-play, declined or not
    players: int | None = None  # the number that a lid pointed at as the menu was opened
