"""Works out the room as a projector may show it: the cards, the standings and the lessons.

Pupils are named only for the PIN. Nobody is named at a box that is offline, since it cannot have
heard that a name was erased. A lesson's marks are shown only while nobody is playing it, since a
count that rose would be a verdict on whoever is playing.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from shutbox.moves import Target
from shutbox.play.classroom import Tally
from shutbox.play.options import RIVALS_NAMES
from shutbox.referee.public_view import stand_ins_for
from shutbox_firmware.link.card import Line, Progress, Table

_HARDEST = 3


@dataclass(frozen=True)
class Marks:
    box: str  # It is empty for the sum of a lesson's boxes.
    right: int
    wrong: int
    hardest: tuple[int | str, ...]  # These are the keys of targets, the most often wrong first.


@dataclass(frozen=True)
class Lesson:
    lesson: int | None
    everybody: Marks
    boxes: tuple[Marks, ...]
    leaves_one_out: bool


def as_shown(progress: Progress, is_online: bool, with_pupils: bool) -> Progress:
    """Return a box's progress without the names and the marks that may not be shown."""

    def may_name(in_class: bool) -> bool:
        return is_online and (with_pupils or not in_class)

    if not may_name(progress.in_class):
        progress = replace(progress, players=unnamed(progress.players))
    if (table := progress.hosted) and not may_name(table.in_class):
        progress = replace(progress, hosted=_by_their_boxes(table))
    has_private_marks = progress.is_one_child or _is_playing_in_class(progress)
    return replace(progress, marks=()) if has_private_marks and not with_pupils else progress


def _is_playing_in_class(progress: Progress) -> bool:
    return progress.in_class and progress.state in ("playing", "tied")


def unnamed(lines: Sequence[Line]) -> tuple[Line, ...]:
    names = stand_ins_for([line.box for line in lines])
    return tuple(
        line if line.name in RIVALS_NAMES else replace(line, name=name)
        for line, name in zip(lines, names, strict=True)
    )


def _by_their_boxes(table: Table) -> Table:
    """Leave out the seats' numbers too, since the lines are in order of merit."""
    return replace(table, lines=tuple(replace(line, name=line.box) for line in table.lines))


def lessons_of(boxes: Mapping[str, Progress], online: frozenset[str]) -> list[Lesson]:
    in_play = {p.lesson for name, p in boxes.items() if _is_playing_in_class(p) and name in online}
    by_lesson: dict[int | None, dict[str, Progress]] = {}
    for name, progress in sorted(boxes.items()):
        if progress.marks and progress.lesson_of_the_marks not in in_play:
            by_lesson.setdefault(progress.lesson_of_the_marks, {})[name] = progress
    lessons = []
    for lesson, by_box in sorted(by_lesson.items(), key=lambda each: each[0] or 0):
        groups = {name: each for name, each in by_box.items() if not each.is_one_child}
        # One child's marks would be the sum less the groups'.
        leaves_one_out = len(by_box) - len(groups) == 1
        if summed := groups if leaves_one_out else by_box:
            everybody = _added_up("", [mark for each in summed.values() for mark in each.marks])
            rows = tuple(_added_up(name, each.marks) for name, each in groups.items())
            lessons.append(Lesson(lesson, everybody, rows, leaves_one_out))
    return lessons


def _added_up(box: str, marks: Sequence[Tally]) -> Marks:
    wrong: Counter[int | str] = Counter()
    for mark in sorted(marks, key=lambda mark: mark.total):
        wrong[Target(mark.total, mark.operation).key] += mark.wrong
    hardest = tuple(total for total, times in wrong.most_common(_HARDEST) if times)
    return Marks(box, sum(mark.right for mark in marks), wrong.total(), hardest)
