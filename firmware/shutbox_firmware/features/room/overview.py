"""The room as a projector may show it: a card for each box, the standings, and the lessons.

Pupils are named only for the PIN, and even then not at a box that is offline, since that box cannot
have heard that a name was erased. A lesson's marks are shown only while nobody is playing it, since
a count that rose would be a verdict on whoever is playing.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from shutbox.moves import Target
from shutbox.play.options import RIVALS_NAMES
from shutbox.referee.public_view import stand_ins_for
from shutbox.variants import OPERATIONS, SUM
from shutbox_firmware.link.messages import Line, OtherMark, Presence, Progress, Table
from shutbox_firmware.link.progress import is_one_child

_HARDEST = 3


@dataclass(frozen=True)
class Marks:
    box: str  # empty for the sum of a lesson's boxes
    right: int
    wrong: int
    hardest: tuple[int | str, ...]  # the keys of targets, with the most often wrong first


@dataclass(frozen=True)
class Lesson:
    lesson: int | None
    everybody: Marks
    boxes: tuple[Marks, ...]
    leaves_one_out: bool


@dataclass(frozen=True)
class Overview:
    cards: tuple[tuple[str, Progress], ...]
    matches: tuple[tuple[str, Table], ...]  # by their hosts
    lessons: tuple[Lesson, ...]


Boxes = Mapping[str, Presence]


def what_it_goes_by(box: Presence) -> tuple[object, ...]:
    """No lid changes these, so the overview need not be made again for one."""
    is_idle = box.phase == "lobby"
    return box.online, box.life, box.round, box.rows, box.marks, box.match, box.offer, is_idle


def overview_of(
    boxes: Boxes, reported: Mapping[tuple[str, str], Progress], with_pupils: bool
) -> Overview:
    named = {name for name, box in boxes.items() if box.online and with_pupils}
    progress = {
        name: reported.get((name, box.life)) or _guessed(name, boxes)
        for name, box in sorted(boxes.items())
    }
    return Overview(
        tuple((name, _card(name, each, named)) for name, each in progress.items()),
        tuple(
            (name, _table(name, each.hosted, named))
            for name, each in progress.items()
            if each.hosted
        ),
        _lessons(boxes, progress),
    )


def as_shown(box: Presence, card: Progress, with_pupils: bool) -> Presence:
    if box.marks and not with_pupils and (card.is_one_child or _is_playing_in_class(card)):
        return replace(box, marks=())
    return box


def _is_playing_in_class(progress: Progress) -> bool:
    """Return whether pupils are playing a match at that box."""
    return progress.in_class and progress.state in ("playing", "tied")


def _card(name: str, progress: Progress, named: set[str]) -> Progress:
    card = replace(progress, hosted=None, marks=())
    if not card.in_class:
        return card
    players = card.players if name in named else _unnamed(card.players)
    winner = card.winner
    if winner and not {name, winner.box} <= named:
        own_winners = (line for line in players if line.won)
        winner = next(own_winners, replace(winner, name=winner.box))
    return replace(card, players=players, winner=winner)


def _table(host: str, table: Table, named: set[str]) -> Table:
    if not table.in_class:
        return table
    # The lines are in order of merit, so a pupil goes by their box alone.
    lines = (
        line if {host, line.box} <= named else replace(line, name=line.box) for line in table.lines
    )
    return replace(table, lines=tuple(lines))


def _unnamed(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    names = stand_ins_for([line.box for line in lines])
    return tuple(
        line if line.name in RIVALS_NAMES else replace(line, name=name)
        for line, name in zip(lines, names, strict=True)
    )


def _lessons(boxes: Boxes, progress: Mapping[str, Progress]) -> tuple[Lesson, ...]:
    of_one_child = {name for name, each in progress.items() if each.is_one_child}
    marks: dict[int | None, dict[str, list[OtherMark]]] = {}
    for name, box in sorted(boxes.items()):
        sums = (OtherMark(m.lesson, SUM, m.total, m.right, m.wrong) for m in box.marks)
        for mark in *sums, *(m for m in progress[name].marks if m.operation in OPERATIONS):
            marks.setdefault(mark.lesson, {}).setdefault(name, []).append(mark)
    lessons = []
    in_play = {
        p.lesson for name, p in progress.items() if _is_playing_in_class(p) and boxes[name].online
    }
    for lesson, by_box in sorted(marks.items(), key=lambda each: each[0] or 0):
        if lesson in in_play:
            continue
        groups = {name: each for name, each in by_box.items() if name not in of_one_child}
        # One child's marks would be the sum less the groups'.
        leaves_one_out = len(by_box) - len(groups) == 1
        if summed := groups if leaves_one_out else by_box:
            everybody = _added_up("", [mark for each in summed.values() for mark in each])
            rows = tuple(_added_up(name, each) for name, each in groups.items())
            lessons.append(Lesson(lesson, everybody, rows, leaves_one_out))
    return tuple(lessons)


def _added_up(box: str, marks: list[OtherMark]) -> Marks:
    wrong: Counter[int | str] = Counter()
    for mark in sorted(marks, key=lambda mark: mark.total):
        wrong[Target(mark.total, mark.operation).key] += mark.wrong
    hardest = tuple(total for total, times in wrong.most_common(_HARDEST) if times)
    return Marks(box, sum(mark.right for mark in marks), wrong.total(), hardest)


def _guessed(name: str, boxes: Boxes) -> Progress:
    """As much as its presence tells, for a box of the first release."""
    box = boxes[name]
    lines = [
        Line(
            row.name,
            row.box or name,
            row.total if row.total or row.won else None,
            chips=row.chips,
            out=row.out,
            won=row.won,
        )
        for row in box.rows
    ]
    own, state = tuple(line for line in lines if line.box == name), _guessed_state(box, boxes)
    lines.sort(key=lambda line: (not line.won, line.out, line.total is None, line.total or 0))
    table = Table(state=state, round=box.round, in_class=True, lines=tuple(lines))
    return Progress(
        life=box.life,
        state=state,
        in_class=bool(box.marks) or not box.online,  # with no way to tell, its names are kept back
        lesson=next((mark.lesson for mark in box.marks), None),
        players=own,
        winner=next((line for line in lines if line.won and len(lines) > 1), None),
        host=box.host,
        is_one_child=is_one_child({line.name for line in own}, name),
        hosted=table if box.host == name and state != "gathering" else None,
    )


def _guessed_state(box: Presence, boxes: Boxes) -> str:
    host = boxes.get(box.host)
    if any(row.won for row in box.rows):
        return "finished"
    if host and host.online and host.match != box.match:
        return "ended"
    if host and host.offer:
        return "gathering"
    return "lobby" if box.phase == "lobby" else "playing"
