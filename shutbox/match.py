"""A match is its rules, its seats and its finished turns. All else is computed from those."""

from dataclasses import dataclass, replace
from functools import cached_property

from shutbox.rules import Rules
from shutbox.standings import Seat, Standings, standings
from shutbox.turn import Turn


@dataclass(frozen=True)
class Match:
    rules: Rules
    seats: tuple[Seat, ...]
    turns: tuple[Turn, ...] = ()

    @cached_property
    def standings(self) -> Standings:
        return standings(self.rules, self.seats, self.turns)

    def next_turn(self) -> Turn:
        return Turn(self.standings.due[0], self.standings.round, self.rules.lids)

    def with_turn(self, turn: Turn) -> "Match":
        return replace(self, turns=(*self.turns, turn))
