"""A match is its rules, its seats and its finished turns. All else is computed from those."""

from dataclasses import dataclass, replace
from functools import cached_property

from shutbox.classroom import Classroom
from shutbox.rules import Rules
from shutbox.standings import Seat, Standings, standings
from shutbox.turn import Turn


@dataclass(frozen=True)
class Match:
    rules: Rules
    seats: tuple[Seat, ...]
    turns: tuple[Turn, ...] = ()
    classroom: Classroom | None = None
    key: str = ""  # tells it from every other match; empty until it is started

    @cached_property
    def standings(self) -> Standings:
        return standings(self.rules, self.seats, self.turns)

    def next_turn(self) -> Turn:
        return Turn(self.standings.due[0], self.standings.round, self.rules.lids)

    def with_turn(self, turn: Turn) -> "Match":
        return replace(self, turns=(*self.turns, turn))

    def joined_by(self, name: str) -> "Match":
        highest = max(player.total for player in self.standings.players if not player.out)
        return replace(self, seats=(*self.seats, Seat(name, self.standings.round, highest)))

    def left_by(self, seat: int) -> "Match":
        seats = list(self.seats)
        seats[seat - 1] = replace(seats[seat - 1], left=self.standings.round)
        return replace(self, seats=tuple(seats))
