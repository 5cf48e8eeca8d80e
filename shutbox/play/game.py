"""Where play stands, as one value, and the steps from one such value to the next."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from shutbox.moves import NO_LIDS, Dice, Lids, Move, dice_counts, legal_moves, throws
from shutbox.play.classroom import (
    TEAM_NAME,
    Classroom,
    Markbook,
    Tally,
    check_together,
    class_rules,
)
from shutbox.play.match import Match
from shutbox.play.options import Options, unnamed
from shutbox.play.standings import Seat
from shutbox.play.turn import Throw, Turn
from shutbox.rules import MAX_PLAYERS, Rules

Stage = Literal["lobby", "due", "playing", "ended", "waiting", "result"]


def _new_match(rules: Rules, options: Options, markbook: Markbook) -> Match:
    names = [options.name_for(seat) for seat in range(1, rules.players + 1)]
    classroom = None
    if options.mode == "class":
        rules = class_rules(rules, options)
        best = markbook.best(rules) if options.team else None
        classroom = Classroom(options.level, options.team, options.lesson, markbook.games + 1, best)
        names = [TEAM_NAME] if options.team else names
    return Match(rules, tuple(map(Seat, names)), classroom=classroom)


@dataclass(frozen=True)
class Game:
    rules: Rules  # for the next match; the one under way has its own
    options: Options
    match: Match  # in the lobby, the last one
    turn: Turn  # in a result, the last one
    stage: Stage = "lobby"
    markbook: Markbook = field(default_factory=Markbook)
    broken: Lids = NO_LIDS

    @classmethod
    def fresh(cls, rules: Rules, options: Options) -> "Game":
        match = _new_match(rules, options, Markbook())
        return cls(rules, options, match, match.next_turn())

    def __post_init__(self) -> None:
        check_together(self.rules, self.options)

    @property
    def under_way(self) -> bool:
        return self.stage != "lobby" and not self.match.standings.winners

    @property
    def lesson(self) -> int | None:
        """The one whose marks are being kept."""
        classroom = self.match.classroom
        return classroom.lesson if classroom and self.under_way else self.options.lesson

    @property
    def real_dice(self) -> bool:
        return self.match.rules.dice == "real"

    @property
    def counted(self) -> Lids:
        in_turn = self.stage in ("playing", "ended")
        return self.match.rules.lids - self.turn.open if in_turn else NO_LIDS

    @cached_property
    def throws(self) -> list[Dice]:
        """The present throw. With real dice, every throw that it might be."""
        if not self.real_dice:
            return [self.turn.dice]
        counts = dice_counts(self.turn.open, self.match.rules)
        return [dice for count in counts for dice in throws(count)]

    @cached_property
    def moves(self) -> list[Move]:
        each = (legal_moves(self.turn.open, dice, self.match.rules) for dice in self.throws)
        return list(dict.fromkeys(move for moves in each for move in moves))

    def next_match(self, players: int | None = None) -> Match:
        rules = replace(self.rules, players=players or self.rules.players)
        return _new_match(rules, self.options, self.markbook)

    def started(self, players: int | None, key: str = "") -> "Game":
        game = self._for_players(players or self.rules.players)
        match = replace(game.next_match(), key=key)
        return replace(game, match=match, turn=match.next_turn(), stage="due")

    def abandoned(self) -> "Game":
        return replace(self, stage="lobby")

    def thrown(self, dice: Dice) -> "Game":
        return replace(self, turn=self.turn.thrown(dice), stage="playing")

    def moved(self, move: Move) -> "Game":
        game = replace(self, turn=self.turn.moved(move))
        return game if game.turn.open else game.turn_ended()

    def awaiting_dice(self) -> "Game":
        """Real dice are an empty throw, unless the last move ended the turn."""
        return self if self.stage == "ended" else self.thrown(())

    def coached(self) -> "Game":
        return replace(self, turn=replace(self.turn, coached=True))

    def marked(self, right: bool) -> "Game":
        """Count a child's try at the present throw."""
        if not (classroom := self.match.classroom):
            return self
        group = self.match.seats[self.turn.seat - 1].name
        tally = Tally(classroom.lesson, group, sum(self.turn.dice), int(right), int(not right))
        return replace(self, markbook=self.markbook.marked(tally))

    def given_up(self) -> "Game":
        return replace(self, turn=replace(self.turn, given_up=True)).turn_ended()

    def turn_ended(self) -> "Game":
        return replace(self.with_match(self.match.with_turn(self.turn)), stage="ended")

    def with_match(self, match: Match) -> "Game":
        markbook = self.markbook
        if (classroom := match.classroom) and match.standings.winners and self.under_way:
            if classroom.lesson == self.options.lesson:
                markbook = replace(markbook, games=markbook.games + 1)
            if classroom.team and not match.link:
                markbook = markbook.with_team_total(match.rules, match.standings.players[0].total)
        return replace(self, match=match, markbook=markbook)

    def moved_on(self) -> "Game":
        match = self.match
        if self.stage != "result" and match.is_settled(self.turn.round):
            return replace(self, stage="result")
        if self.stage == "result" and match.standings.winners:
            return replace(self, stage="lobby")
        this_round = self.stage == "result" or match.standings.round == self.turn.round
        if match.due_here and this_round:
            return replace(self, turn=match.next_turn(), stage="due")
        turn = match.next_turn() if self.stage == "result" else self.turn
        return replace(self, turn=turn, stage="waiting")

    def why_nobody_can_join(self) -> str:
        match, standings = self.match, self.match.standings
        if not self.under_way:
            return "No match is on"
        if match.link:
            return "Not in all-play"
        if match.classroom and match.classroom.team:
            return "The class is one team"
        if len(match.seats) == MAX_PLAYERS:
            return "Every seat is taken"
        if standings.is_playoff(standings.round):
            return "Not in a play-off"
        turn_begun = self.stage == "playing" and self.turn.throws not in ((), (Throw(()),))
        if turn_begun or any(turn.round == standings.round for turn in match.turns):
            return "Only between rounds"
        return ""

    @property
    def newcomer(self) -> str:
        seated = [seat.name for seat in self.match.seats]
        waiting = (name for name in self.options.names if name and name not in seated)
        return next(waiting, unnamed(len(seated) + 1))

    def joined(self) -> "Game":
        return self.seated(self.match.joined_by(self.newcomer))

    def left_by(self, seat: int) -> "Game":
        game = self.seated(self.match.left_by(seat))
        turn_is_void = seat == self.turn.seat or game.match.standings.winners
        return game.moved_on() if turn_is_void and self.stage in ("due", "playing") else game

    def seated(self, match: Match) -> "Game":
        """The next match is for those who are staying, so their names go first."""
        staying = [
            "" if seat.name == unnamed(number) else seat.name
            for number, seat in enumerate(match.seats, 1)
            if seat.left is None
        ]
        names = (*staying, *(name for name in self.options.names if name and name not in staying))
        game = replace(self, options=replace(self.options, names=names[:MAX_PLAYERS]))
        return game._for_players(len(staying)).with_match(match)

    def _for_players(self, players: int) -> "Game":
        return replace(self, rules=replace(self.rules, players=players))
