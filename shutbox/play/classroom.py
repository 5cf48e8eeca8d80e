"""Class mode shares dice between boxes, and keeps marks for the teacher."""

import hashlib
from dataclasses import dataclass, replace

from shutbox.moves import Target, flips_for, targets_for
from shutbox.play.options import Level
from shutbox.play.standings import Seat
from shutbox.rules import Flips, Rules, check_choice, check_number
from shutbox.variants import OPERATIONS, SUM, Dice, Lids, Move

TEAM_NAME = "Class"


@dataclass(frozen=True)
class Classroom:
    """These are the class settings that a match was started with."""

    level: Level
    team: bool
    lesson: int | None
    game: int = 1  # This is the number of the match within its lesson.
    best: int | None = None  # This is the team's lowest total before this match.


@dataclass(frozen=True)
class Try:
    """A try is a child's answer to one throw."""

    seat: Seat
    is_a_teams: bool
    lesson: int | None
    dice: Dice
    total: int  # This is what the lids had to make.
    open: Lids
    lids: Move  # This is empty for a claim of "no move".
    right: bool
    operation: str = SUM


def target_tried(flips: Flips, dice: Dice, open_lids: Lids, lids: Move) -> Target:
    """Guess which target a child was trying to make.

    It is the nearest to their lids. If they claim that there is no move, it is the first target
    that has one.
    """
    targets = targets_for(flips, dice)
    if lids:
        return min(targets, key=lambda target: abs(target.total - sum(lids)))
    reached = {sum(move) for move in flips_for(flips, dice) if open_lids.issuperset(move)}
    return next((target for target in targets if target.total in reached), targets[0])


@dataclass(frozen=True)
class Tally:
    """A tally counts everybody's tries at one target."""

    total: int
    operation: str = SUM
    right: int = 0
    wrong: int = 0

    def __post_init__(self) -> None:
        check_choice("an operation", self.operation, OPERATIONS)
        check_number("a total", self.total, 0)
        check_number("a count of tries", min(self.right, self.wrong), 0)


@dataclass(frozen=True)
class Best:
    """This is a team's lowest total under one rule set."""

    rules: Rules
    total: int


@dataclass(frozen=True)
class Markbook:
    """The markbook sums up the latest lesson, for the menu and the room. The store has each try."""

    tallies: tuple[Tally, ...] = ()
    bests: tuple[Best, ...] = ()
    games: int = 0  # This counts the matches finished since the lesson number was set.
    lesson: int | None = None  # Tries that are made in no lesson are added to this one's.
    # These are the first two players to try, which tells whether the tallies are one child's.
    players: tuple[str, ...] = ()

    def for_lesson(self, lesson: int | None) -> "Markbook":
        """Return the markbook as that lesson finds it, which is without another lesson's marks."""
        return self if lesson in (None, self.lesson) else replace(self.cleared(), lesson=lesson)

    def cleared(self) -> "Markbook":
        return replace(self, tallies=(), players=())

    def marked(self, tried: Try) -> "Markbook":
        book, target = self.for_lesson(tried.lesson), (tried.total, tried.operation)
        tallies = {(tally.total, tally.operation): tally for tally in book.tallies}
        old = tallies.get(target, Tally(*target))
        tallies[target] = Tally(*target, old.right + tried.right, old.wrong + (not tried.right))
        players = tuple(dict.fromkeys((*book.players, tried.seat.player)))[:2]
        return replace(book, tallies=tuple(tallies.values()), players=players)

    @property
    def hardest_first(self) -> list[Tally]:
        return sorted(self.tallies, key=lambda tally: (-tally.wrong, tally.total))

    @property
    def is_one_childs(self) -> bool:
        return len(self.players) == 1 and bool(self.players[0])

    def best(self, rules: Rules) -> int | None:
        return next((best.total for best in self.bests if best.rules == rules), None)

    def with_team_total(self, rules: Rules, total: int) -> "Markbook":
        if (best := self.best(rules)) is not None and best <= total:
            return self
        return self.with_best(rules, total)

    def with_best(self, rules: Rules, total: int | None) -> "Markbook":
        others = tuple(best for best in self.bests if best.rules != rules)
        return replace(self, bests=others if total is None else (*others, Best(rules, total)))


def shared_dice(classroom: Classroom, turn: int, throw: int, count: int) -> Dice:
    """Return dice that are the same on every box in the lesson.

    Each throw is hashed by itself, so earlier moves cannot shift it.
    """
    key = f"{classroom.lesson}/{classroom.game}/{turn}/{throw}"
    faces = divmod(int.from_bytes(hashlib.sha256(key.encode()).digest()) % 36, 6)
    return tuple(face + 1 for face in faces[:count])
