"""A match is its rules, its seats and its finished turns. All else is computed from those."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from shutbox.play.classroom import TEAM_NAME, Classroom
from shutbox.play.options import RIVALS_NAMES, seat_at_box
from shutbox.play.standings import Seat, Standings, standings
from shutbox.play.turn import Turn
from shutbox.rules import MAX_PLAYERS, Rules

# These are the reasons why a guest box can be out of an all-play match against its will.
PartingReason = Literal[
    "missed",  # The match began without it.
    "full",  # There were too few seats left.
    "called-off",  # The host called the match off before it began.
    "ended",  # The host ended the match before anybody had won.
    "dropped",  # The host dropped it. It still follows the match, to show who wins.
]


def is_a_persons_name(name: str, box: str = "", is_a_team: bool = False) -> bool:
    """Return False for what an unnamed seat is called: P1, Class, a rival, or its box's name."""
    labels = {seat_at_box(box, n, seats) for n in range(1, MAX_PLAYERS + 1) for seats in (1, 2)}
    is_a_label = name in labels or name in RIVALS_NAMES or re.fullmatch(r"(P\d+)?", name)
    return not (is_a_label or (is_a_team and name == TEAM_NAME))


@dataclass(frozen=True)
class Place:
    """This records the part that the box plays in an all-play match."""

    host: str
    here: str
    gathering: bool = True  # Boxes may still join, and nobody has thrown.
    confirmed: int = 1  # At a guest, this is the round that the host has reached.
    over: bool = False  # At a guest, this says whether the host has a winner.
    # These seats' last turns arrived after they had been dropped.
    too_late: frozenset[int] = frozenset()
    parting: PartingReason | None = None

    @property
    def is_host(self) -> bool:
        return self.host == self.here


@dataclass(frozen=True)
class Match:
    """A match keeps the rules that it was started with."""

    rules: Rules
    seats: tuple[Seat, ...]
    turns: tuple[Turn, ...] = ()
    classroom: Classroom | None = None
    key: str = ""  # This is unique to the match, and is empty until it is started.
    link: Place | None = None

    @cached_property
    def standings(self) -> Standings:
        return standings(self.rules, self.seats, self.counted_turns)

    @property
    def counted_turns(self) -> tuple[Turn, ...]:
        """Return the turns that count. One that reached the host too late is only history."""
        if not (self.link and self.link.too_late):
            return self.turns
        late = {(seat, self.seats[seat - 1].left) for seat in self.link.too_late}
        return tuple(turn for turn in self.turns if (turn.seat, turn.round) not in late)

    @property
    def lesson(self) -> int | None:
        return self.classroom.lesson if self.classroom else None

    @property
    def has_shared_dice(self) -> bool:
        return self.lesson is not None

    @property
    def is_one_team(self) -> bool:
        return bool(self.classroom and self.classroom.team)

    @property
    def rival(self) -> str | None:
        """Return the level at which the box plays a seat, or None if it plays none."""
        return next((seat.rival for seat in self.seats if seat.rival), None)

    @property
    def people(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if not seat.rival)

    @property
    def has_a_head_start(self) -> bool:
        return any(seat.start < 0 for seat in self.seats)

    def is_the_rivals(self, seat: int) -> bool:
        return bool(self.seats[seat - 1].rival)

    @property
    def boxes(self) -> list[str]:
        return list(dict.fromkeys(seat.box for seat in self.seats if seat.left is None))

    def is_here(self, seat: int) -> bool:
        return not self.link or self.seats[seat - 1].box == self.link.here

    def label_of(self, seat: int) -> str:
        """Return what a seat is called if it has no name, such as "P2", or in all-play "Red 2"."""
        boxes = [each.box for each in self.seats]
        box = boxes[seat - 1]
        return seat_at_box(box, boxes[:seat].count(box), boxes.count(box))

    def has_had(self, turn: Turn) -> bool:
        return any((each.round, each.seat) == (turn.round, turn.seat) for each in self.turns)

    @property
    def due_here(self) -> list[int]:
        """Return the seats at this box that are still to play the round, in order.

        The rival is last, even after somebody who has joined since.
        """
        started = not (self.link and self.link.gathering)
        due = [seat for seat in self.standings.due if started and self.is_here(seat)]
        return sorted(due, key=self.is_the_rivals)

    def is_settled(self, round_: int) -> bool:
        """Return whether that round, or the match, is over. A guest goes by what its host says."""
        link = self.link
        if link and not link.is_host:
            return link.over or link.confirmed > round_
        return bool(self.standings.winners) or self.standings.round > round_

    def next_turn(self) -> Turn:
        return Turn(next(iter(self.due_here), 1), self.standings.round, self.rules.opening)

    def with_turn(self, turn: Turn) -> "Match":
        return replace(self, turns=(*self.turns, turn))

    def joined_by(self, name: str, player: str = "") -> "Match":
        highest = max(other.total for other in self.standings.players if not other.out)
        seat = Seat(name, self.standings.round, highest, player=player)
        return replace(self, seats=(*self.seats, seat))

    def left_by(self, seat: int) -> "Match":
        seats = list(self.seats)
        seats[seat - 1] = replace(seats[seat - 1], left=self.standings.round)
        return replace(self, seats=tuple(seats))
