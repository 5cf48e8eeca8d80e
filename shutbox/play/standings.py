"""Work out the totals, the chips and the winner from the finished turns, given in any order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from shutbox.moves import score
from shutbox.play.turn import Turn
from shutbox.rules import Rules, target_of
from shutbox.variants import CHIPS, Lids

Ending = Literal["lowest", "outright", "last-in", "all-out", "walkover"]
Scores = Mapping[int, int]  # The keys are seats.


@dataclass(frozen=True)
class Seat:
    """A seat is one player's place in a match."""

    name: str
    joined: int = 1  # This is the first round that they played.
    start: int = 0  # A late joiner starts on this total. Below 0, it is a head start.
    left: int | None = None  # This is the round in which they left.
    box: str = ""  # In all-play, this is the box at which they sit.
    player: str = ""  # This is an id. Somebody new has none until their match has been saved.
    rival: str | None = None  # This is the rival's level, if the box plays this seat.


@dataclass(frozen=True)
class Player:
    """This is one seat's row of the standings."""

    seat: int
    name: str
    scores: tuple[int, ...]
    total: int
    chips: int
    out: bool
    left: bool
    joined: int
    last_open: Lids | None  # Their latest turn left these lids open.
    playoff: int | None  # This is their score in the latest play-off round that has any.
    head_start: int
    rival: str | None


@dataclass(frozen=True)
class Standings:
    players: tuple[Player, ...]
    pot: int
    round: int  # This is the first unfinished round, counting play-off rounds.
    due: tuple[int, ...]  # These seats are still to play in that round.
    winners: tuple[int, ...]
    ending: Ending | None  # This is set once the last ordinary round is over, even in a tie.
    playoff_from: int | None
    to_beat: int | None  # This is the lowest score so far in an unfinished play-off round.

    def is_playoff(self, number: int) -> bool:
        return self.playoff_from is not None and number >= self.playoff_from

    def ranked(self) -> list[Player]:
        """Return the players, best first. Those still to play the round come after the others."""
        ahead = self.winners or (self.due if self.ending else ())

        def rank(player: Player) -> tuple[int, ...]:
            gone, is_due = (player.left, player.out), player.seat in self.due
            playoff = player.playoff is None, player.playoff or 0
            return player.seat not in ahead, *gone, is_due, *playoff, player.total

        return sorted(self.players, key=rank)


def lowest(scores: Scores) -> list[int]:
    least = min(scores.values())
    return sorted(seat for seat, value in scores.items() if value == least)


def standings(rules: Rules, seats: Sequence[Seat], turns: Iterable[Turn]) -> Standings:
    rounds: dict[int, dict[int, int]] = {}
    last_open = {}
    for turn in sorted(turns, key=lambda turn: turn.round):
        last_open[turn.seat] = turn.open
        rounds.setdefault(turn.round, {})[turn.seat] = score(turn.open, rules)
    sheet = _ScoreSheet(rules, seats)
    while sheet.play_round(rounds.get(sheet.round, {})):
        pass
    return sheet.standings(last_open)


class _ScoreSheet:
    """The score sheet is filled in one round at a time."""

    def __init__(self, rules: Rules, seats: Sequence[Seat]) -> None:
        self.rules = rules
        self.seats = dict(enumerate(seats, 1))
        self.scores: dict[int, list[int]] = {seat: [] for seat in self.seats}
        self.totals = {number: seat.start for number, seat in self.seats.items()}
        self.chips = dict.fromkeys(self.seats, 0 if rules.chips == "off" else -1)
        self.knocked_out: set[int] = set()
        self.round = 1
        self.due: list[int] = []
        self.ending: Ending | None = None
        self.leaders: list[int] = []  # Once there is an ending, these seats can still win.
        self.playoff_from: int | None = None
        self.playoff_scores: Scores = {}
        self.to_beat: int | None = None

    def play_round(self, scores: Scores) -> bool:
        """Enter the present round's scores so far, and return whether another round follows."""
        playing = self._playing()
        if not playing:  # Everybody still in was on a dropped box, so the best of the rest wins.
            rest = {n: self.totals[n] for n, seat in self.seats.items() if seat.left is None}
            self.ending = "walkover"
            self.leaders = playing = lowest(rest)
            self.playoff_from = self.playoff_from or self.round
        if self.ending is None:
            for seat, value in scores.items():
                self.scores[seat].append(value)
                self.totals[seat] += value
        elif scores:
            self.playoff_scores = scores
        several = sum(seat.joined <= self.round for seat in self.seats.values()) > 1
        if several and len(playing) == 1:
            self.ending, self.leaders = "walkover", playing
            return False
        self.due = [seat for seat in playing if seat not in scores]
        if self.due and not self.ending and self.rules.ends == "last-standing":
            self.knocked_out |= {s for s in scores if self.totals[s] >= target_of(self.rules)}
            if several and len(still_in := self._playing()) == 1:
                self.ending, self.leaders = "last-in", still_in
                return False
        if self.due:
            if self.ending:
                self.leaders = playing
                self.to_beat = min((scores[s] for s in playing if s in scores), default=None)
            return False
        played = {seat: scores[seat] for seat in playing}
        if self.ending:
            self.leaders = lowest(played)
        else:
            self._pay(played)
            self._look_for_an_ending(played, several)
        self.round += 1
        if len(self.leaders) > 1 and self.playoff_from is None:
            self.playoff_from = self.round
        return len(self.leaders) != 1

    def _playing(self) -> list[int]:
        still_in = self.leaders or [seat for seat in self.seats if seat not in self.knocked_out]
        return [
            number
            for number, seat in self.seats.items()
            if number in still_in
            and seat.joined <= self.round
            and (seat.left is None or self.round < seat.left)
        ]

    def _pay(self, played: Scores) -> None:
        if not (owed_for := CHIPS[self.rules.chips]):
            return
        winners = lowest(played)
        purse = 0
        for seat in played.keys() - winners:
            owed = owed_for(played[seat] - played[winners[0]])
            self.chips[seat] -= 1 + owed
            purse += owed
        for seat in winners:
            self.chips[seat] += purse // len(winners)

    def _look_for_an_ending(self, played: Scores, several: bool) -> None:
        rules = self.rules
        totals = {seat: self.totals[seat] for seat in played}
        under = [seat for seat in played if totals[seat] < target_of(rules)]
        if rules.puts_players_out:
            self.knocked_out |= played.keys() - under
        if rules.outright and 0 in played.values():
            self.ending, self.leaders = "outright", lowest(played)
        elif rules.puts_players_out and not under:
            self.ending, self.leaders = "all-out", lowest(totals)
        elif rules.puts_players_out and several and len(under) == 1:
            self.ending, self.leaders = "last-in", under
        elif (rules.ends == "rounds" and self.round == rules.rounds) or (
            rules.ends == "target" and len(under) < len(played)
        ):
            self.ending, self.leaders = "lowest", lowest(totals)

    def standings(self, last_open: Mapping[int, Lids]) -> Standings:
        winners = self.leaders if len(self.leaders) == 1 else []
        # The pot is whatever the players are short of, so the two cannot drift apart.
        pot = -sum(self.chips.values())
        in_playoff = () if winners else self.leaders
        players = tuple(
            Player(
                seat=number,
                name=seat.name,
                scores=tuple(self.scores[number]),
                total=self.totals[number],
                chips=self.chips[number] + (pot if number in winners else 0),
                out=seat.left is not None or (number in self.knocked_out - set(in_playoff)),
                left=seat.left is not None,
                joined=seat.joined,
                last_open=last_open.get(number),
                playoff=self.playoff_scores.get(number),
                head_start=max(0, -seat.start) if seat.joined == 1 else 0,
                rival=seat.rival,
            )
            for number, seat in self.seats.items()
        )
        return Standings(
            players=players,
            pot=0 if winners else pot,
            round=self.round,
            due=() if winners else tuple(self.due),
            winners=tuple(winners),
            ending=self.ending,
            playoff_from=self.playoff_from,
            to_beat=self.to_beat,
        )
