"""Where play stands, as one value, and the steps from one such value to the next."""

from dataclasses import dataclass, replace
from typing import Literal

from shutbox.match import Match
from shutbox.moves import NO_LIDS, Dice, Lids, Move, legal_moves
from shutbox.options import Options
from shutbox.rules import Rules
from shutbox.standings import Seat
from shutbox.turn import Turn

Stage = Literal["lobby", "due", "playing", "ended", "result"]


def new_match(rules: Rules, options: Options) -> Match:
    seats = range(1, rules.players + 1)
    return Match(rules, tuple(Seat(options.name_for(seat)) for seat in seats))


@dataclass(frozen=True)
class Game:
    rules: Rules  # for the next match; the one under way has its own
    options: Options
    match: Match  # in the lobby, the last one
    turn: Turn  # in a result, the last one
    stage: Stage = "lobby"

    @classmethod
    def fresh(cls, rules: Rules, options: Options) -> "Game":
        match = new_match(rules, options)
        return cls(rules, options, match, match.next_turn())

    @property
    def counted(self) -> Lids:
        in_turn = self.stage in ("playing", "ended")
        return self.match.rules.lids - self.turn.open if in_turn else NO_LIDS

    @property
    def moves(self) -> list[Move]:
        """What the present throw allows."""
        return legal_moves(self.turn.open, self.turn.dice, self.match.rules)

    def started(self, players: int) -> "Game":
        rules = replace(self.rules, players=players)
        match = new_match(rules, self.options)
        return replace(self, rules=rules, match=match, turn=match.next_turn(), stage="due")

    def thrown(self, dice: Dice) -> "Game":
        return replace(self, turn=self.turn.thrown(dice), stage="playing")

    def moved(self, move: Move) -> "Game":
        game = replace(self, turn=self.turn.moved(move))
        return game if game.turn.open else game.ended()

    def ended(self) -> "Game":
        return replace(self, match=self.match.with_turn(self.turn), stage="ended")

    def moved_on(self) -> "Game":
        standings = self.match.standings
        round_over = standings.winners or standings.round > self.turn.round
        if self.stage != "result" and round_over:
            return replace(self, stage="result")
        if standings.winners:
            return replace(self, stage="lobby")
        return replace(self, turn=self.match.next_turn(), stage="due")
