from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from shutbox.play.allplay import Offer
from shutbox.play.hotspot import Hotspot
from shutbox.play.players import Person


@dataclass(frozen=True)
class BoxFeatures:
    """What this box has besides its lids."""

    web: bool = False
    name: str = ""  # in its room, if it is linked
    new_key: Callable[[], str] = str  # for each match
    random: Callable[[], float] = float  # from 0 up to 1, for the rival's choices
    head_starts: Callable[[], Mapping[str, int]] = dict  # that their records suggest, by name
    regulars: Callable[[], Sequence[Person]] = tuple
    offers: Callable[[], Sequence[Offer]] = tuple  # of all-play, declined or not
    hotspot: Callable[[], Hotspot | None] | None = None  # if it has one: that one, while it is up
    languages: Callable[[], Mapping[str, str]] = dict  # each one's name in itself, by its tag
    players: int | None = None  # the number that a lid pointed at as the menu was opened
