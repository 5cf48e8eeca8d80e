"""A competition, as one immutable value. It holds players' ids, and never their names."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 64
MOST_MATCHES_EACH = 9  # on a league night
NOBODY = ""  # across from a bye, and in a knockout's place that is still to be won

Kind = Literal["knockout", "round-robin", "league"]
# "no-show" is a walkover for one match, and "left" is one against somebody who has gone home.
How = Literal["", "played", "corrected", "no-show", "left", "bye"]
State = Literal["on", "paused", "ended", "called-off"]


@dataclass(frozen=True)
class Match:
    pair: tuple[str, str]
    winner: str = NOBODY
    how: How = ""
    totals: tuple[int, ...] = ()  # one for each of the pair, if it was played
    # It rises with every change, so that nothing that was meant for an earlier state can apply.
    version: int = 0

    @property
    def is_ready(self) -> bool:
        return not self.winner and NOBODY not in self.pair

    @property
    def was_played(self) -> bool:
        return self.how in ("played", "corrected")

    @property
    def loser(self) -> str:
        return self.against(self.winner) if self.winner else NOBODY

    def against(self, player: str) -> str:
        return self.pair[1] if player == self.pair[0] else self.pair[0]

    def decided(self, winner: str, how: How, totals: tuple[int, ...] = ()) -> "Match":
        return Match(self.pair, winner, how, totals, self.version + 1)

    def afresh(self, pair: tuple[str, str] | None = None) -> "Match":
        return Match(pair or self.pair, version=self.version + 1)


def bye_for(player: str, version: int = 0) -> Match:
    return Match((player, NOBODY), player, "bye", version=version)


class Call(NamedTuple):
    """A match that is up on a box."""

    box: str
    number: int
    begun: bool = False


@dataclass(frozen=True)
class Competition:
    kind: Kind
    entrants: tuple[str, ...]  # as they were drawn, and then those who came late
    matches: tuple[Match, ...]  # each keeps its number, which is its place here, from 1
    each: int = 0  # matches for each entrant, on a league night
    gone: frozenset[str] = frozenset()
    last_played: tuple[str, ...] = ()  # those who have played, the most rested first
    calls: tuple[Call, ...] = ()
    unused_boxes: frozenset[str] = frozenset()
    state: State = "on"

    @property
    def is_over(self) -> bool:
        return self.state in ("ended", "called-off") or all(m.winner for m in self.matches)

    @property
    def players_may_leave(self) -> bool:
        """Return whether a player can still be marked as gone.

        A walkover can end the competition, and its winner may have gone home as well.
        """
        has_a_walkover = any(match.how == "left" for match in self.matches)
        return not self.is_over or (has_a_walkover and self.state in ("on", "paused"))

    def numbered(self) -> Iterator[tuple[int, Match]]:
        return enumerate(self.matches, 1)

    def match(self, number: int) -> Match:
        return self.matches[number - 1]

    def with_match(self, number: int, match: Match) -> "Competition":
        """A match that changes is no longer up on any box."""
        return replace(
            self,
            matches=(*self.matches[: number - 1], match, *self.matches[number:]),
            calls=tuple(call for call in self.calls if call.number != number),
        )
