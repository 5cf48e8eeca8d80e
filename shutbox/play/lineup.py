"""Who plays next: guests who have sat down, a competition's match, or a teacher's group."""

from dataclasses import dataclass

from shutbox.play.match import Match
from shutbox.play.options import Options
from shutbox.play.standings import Seat
from shutbox.rules import Rules


@dataclass(frozen=True)
class Guest:
    """A name for a seat, and whose it is."""

    name: str
    player: str = ""  # an id; with none, the store goes by the name


@dataclass(frozen=True)
class HeadStart:
    """Points off the total of whoever goes by that name."""

    name: str
    points: int
    player: str = ""  # an id, where that is known


@dataclass(frozen=True)
class Fixture:
    """A competition's match."""

    key: str  # a match that is played again needs a new one
    guests: tuple[Guest, ...]
    rules: Rules  # with as many players as there are guests
    round: int = 1
    places_left: int = 0  # in a knockout's round: 2 in the final. Otherwise 0.

    def match(self, key: str = "") -> Match:
        seats = tuple(Seat(guest.name, player=guest.player) for guest in self.guests)
        return Match(self.rules, seats, key=key and f"{key}@{self.key}")


@dataclass(frozen=True)
class Outcome:
    """Of the fixture with that key."""

    key: str
    winner: int  # a seat, from 1
    totals: tuple[int, ...]


@dataclass(frozen=True)
class Assignment:
    """That the box has taken a teacher's group, and what it goes back to after the lesson."""

    sitting: str  # the same for every group that one press has started
    key: str  # differs if anything about the group does
    own_rules: Rules
    own_options: Options  # with no names


def fixture_key_of(match: Match) -> str:
    """Empty for a casual match."""
    return "" if match.link else match.key.partition("@")[2]
