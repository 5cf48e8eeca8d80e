"""These records say who plays next: guests, a competition's pair, or a teacher's group."""

from dataclasses import dataclass

from shutbox.play.match import Match
from shutbox.play.options import Options
from shutbox.play.standings import Seat
from shutbox.rules import Rules


@dataclass(frozen=True)
class Guest:
    """A guest is a name for a seat, with the id of the player if that is known."""

    name: str
    player: str = ""  # Somebody new has none until they have played.


@dataclass(frozen=True)
class HeadStart:
    """A head start takes points off the total of whoever has that name."""

    name: str
    points: int
    player: str = ""  # This is the player's id, if it is known.


@dataclass(frozen=True)
class Fixture:
    """A fixture is a match that a competition has called."""

    key: str  # A match that is played again needs a new key.
    guests: tuple[Guest, ...]
    rules: Rules  # These have as many players as there are guests.
    round: int = 1
    # This counts the places in a knockout's round, so it is 2 in the final. Otherwise it is 0.
    places_left: int = 0

    def match(self, key: str = "") -> Match:
        seats = tuple(Seat(guest.name, player=guest.player) for guest in self.guests)
        return Match(self.rules, seats, key=key and f"{key}@{self.key}")


@dataclass(frozen=True)
class Assignment:
    """An assignment records the teacher's group, and the settings to restore after the lesson."""

    # This identifies the lesson run, and is shared by all the groups started together.
    sitting: str
    key: str  # This changes whenever anything about the group does.
    own_rules: Rules
    own_options: Options  # These hold no names.


def fixture_key_of(match: Match) -> str:
    """Return the key of the match's fixture, or an empty string for a casual match."""
    return "" if match.link else match.key.partition("@")[2]
