"""The firmware tells the game what the box can do through `BoxFeatures`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from shutbox.play.allplay import Offer
from shutbox.play.hotspot import Hotspot
from shutbox.play.players import Person


@dataclass(frozen=True)
class BoxFeatures:
    """This describes what the box has besides its lids."""

    web: bool = False
    name: str = ""  # This is the box's name in its room, if it is linked.
    new_key: Callable[[], str] = str  # This makes a unique key for a match.
    # This gives a number from 0 up to 1, for the rival's choices.
    random: Callable[[], float] = float
    # This gives the head start that each player's record suggests, by name.
    head_starts: Callable[[], Mapping[str, int]] = dict
    regulars: Callable[[], Sequence[Person]] = tuple
    # This gives the open offers of all-play, including those that were declined.
    offers: Callable[[], Sequence[Offer]] = tuple
    # This is None on a box with no hotspot. Otherwise it gives the hotspot while that is up.
    hotspot: Callable[[], Hotspot | None] | None = None
    # This gives each language's own name, by its tag.
    languages: Callable[[], Mapping[str, str]] = dict
    # This gives the number of players that a lid pointed at when the menu was opened.
    players: Callable[[], int | None] = lambda: None
