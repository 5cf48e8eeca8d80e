"""Class mode shares dice between boxes, and keeps marks for the teacher."""

import hashlib
from collections.abc import Callable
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
    """A tally counts a group's tries at one total, in one lesson."""

    lesson: int | None
    group: str  # This is the name on the seat.
    total: int
    right: int = 0
    wrong: int = 0
    player: str = ""  # This is the player's id, if it is known.
    operation: str = SUM

    @property
    def key(self) -> tuple[object, ...]:
        return self.lesson, self.group, self.total, self.operation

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
    """The markbook holds what the box keeps for the teacher from match to match."""

    tallies: tuple[Tally, ...] = ()
    bests: tuple[Best, ...] = ()
    games: int = 0  # This counts the matches finished since the lesson number was set.
    # While no dice are shared, this is the last lesson that shared them.
    unshared: int | None = None

    def for_a_new_lesson(self, old: int | None, new: int | None) -> "Markbook":
        return replace(self, games=0, unshared=None if new else old or self.unshared)

    def _lessons_within(self, lesson: int | None) -> set[int | None]:
        """Return the lessons whose marks are shown with this one's.

        Going back to the box's own dice does not hide the last lesson's marks.
        """
        return {lesson} if lesson else {None, self.unshared}

    def groups(self, lesson: int | None) -> set[str]:
        """Return the groups that have marks in the lesson."""
        lessons = self._lessons_within(lesson)
        return {tally.group for tally in self.tallies if tally.lesson in lessons}

    def summary(self, lesson: int | None) -> list[Tally]:
        """Return the tallies of all groups added together, with the most often wrong first."""
        together = Markbook()
        for tally in self.tallies:
            if tally.lesson in self._lessons_within(lesson):
                together = together.marked(replace(tally, lesson=lesson, group="", player=""))
        return sorted(together.tallies, key=lambda tally: (-tally.wrong, tally.total))

    def marked(self, new: Tally) -> "Markbook":
        tallies = {tally.key: tally for tally in self.tallies}
        if old := tallies.get(new.key):
            new = replace(new, right=old.right + new.right, wrong=old.wrong + new.wrong)
        return replace(self, tallies=tuple((tallies | {new.key: new}).values()))

    def regrouped(self, new_name: Callable[[Tally], str]) -> "Markbook":
        """Rename the groups, merging those that get one name and dropping those that get none."""
        markbook = replace(self, tallies=())
        for tally in self.tallies:
            if name := new_name(tally):
                markbook = markbook.marked(replace(tally, group=name))
        return markbook

    def cleared(self, lesson: int | None) -> "Markbook":
        lessons = self._lessons_within(lesson)
        return replace(self, tallies=tuple(t for t in self.tallies if t.lesson not in lessons))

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
