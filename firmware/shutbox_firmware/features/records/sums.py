"""What one box knows of a question about the records, as rows that add up across boxes.

Boxes send these to each other, as docs/linking.md specifies. So a table or a cell may be added at
the end, if it has a default, and none may ever be changed.
"""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from typing import Any, NamedTuple, TypeVar, get_args, get_type_hints

from shutbox_firmware import codec
from shutbox_firmware.store.players import is_a_persons_name

Row = TypeVar("Row", bound=tuple[Any, ...])


class Played(NamedTuple):
    key: str  # of a rule set
    matches: int
    struck: int  # how many of them


class Evening(NamedTuple):
    day: int


class Pair(NamedTuple):
    low: int  # 0 if one die was thrown
    high: int
    times: int


class Line(NamedTuple):
    """Of a leaderboard. Seats with neither a player nor a name share one."""

    player: str
    name: str
    turns: int
    points: float
    best: int | None
    shut: int
    wins: int
    cost: float | None


class Rival(NamedTuple):
    player: str
    matches: int
    won: int  # by the player who was asked about
    lost: int  # and won by this one


class Level(NamedTuple):
    """Of the box, as a rival."""

    level: str
    matches: int
    won: int  # by the player who was asked about
    lost: int  # and won by the box


class Run(NamedTuple):
    """Some turns of one player's, in a row."""

    started: int  # when the first one's match did
    latest: int  # and the last one's
    turns: int
    points: float


class Best(NamedTuple):
    started: int  # when it was first made
    score: int


class Sums(NamedTuple):
    played: Sequence[Played] = ()
    evenings: Sequence[Evening] = ()
    dice: Sequence[Pair] = ()
    lines: Sequence[Line] = ()
    rivals: Sequence[Rival] = ()
    runs: Sequence[Run] = ()
    best_turn: Sequence[Best] = ()
    best_match: Sequence[Best] = ()
    levels: Sequence[Level] = ()


LATEST_TIME = 1 << 33
_ANY_COUNT = (0, 1e30)
_LIMITS = {
    "day": (1, date.max.toordinal()),
    "low": (0, 6),
    "high": (1, 6),
    "times": (0, 1e12),
    "turns": (1, 1e12),
    "started": (0, LATEST_TIME),
    "latest": (0, LATEST_TIME),
}
_LONGEST_TEXT = 400
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")  # which JSON can carry, and SQLite cannot


@cache
def _checks(kind: type) -> list[tuple[tuple[type, ...], float, float]]:
    """The types that each cell may have, and its least and its most if it is a number."""
    return [
        (get_args(hint) or (hint,), *_LIMITS.get(name, _ANY_COUNT))
        for name, hint in get_type_hints(kind).items()
    ]


def _is_sound(kind: type, row: Any) -> bool:
    checks = _checks(kind)
    if type(row) not in (list, tuple) or len(row) < len(checks):
        return False
    for cell, (types, least, most) in zip(row, checks, strict=False):
        if type(cell) not in types and not (type(cell) is int and float in types):
            return False
        if type(cell) is str:
            if len(cell) > _LONGEST_TEXT or _HALF_A_CHARACTER.search(cell):
                return False
        elif cell is not None and not least <= cell <= most:
            return False
    return True


def sound(kind: type[Row], rows: Iterable[Any]) -> list[Row]:
    """Those that are of that kind. A store's cells can hold anything, and so can a message."""
    width = len(_checks(kind))
    return [kind(*row[:width]) for row in rows if _is_sound(kind, row)]


def together(each: Iterable[Sums]) -> Sums:
    tables: list[Any] = [
        [row for rows in alike for row in rows] for alike in zip(*each, strict=True)
    ]
    return Sums(*tables)


def _without_peoples_names(sums: Sums, box: str) -> Sums:
    """People go between boxes only by id, so that no name that was erased can come back."""
    lines = [
        line._replace(name="") if line.player or is_a_persons_name(line.name, box, True) else line
        for line in sums.lines
    ]
    return sums._replace(lines=lines)


def as_text(sums: Sums, box: str) -> str:
    """As that box sends them: JSON, in ASCII."""
    tables = _without_peoples_names(sums, box)._asdict()
    return json.dumps({name: rows for name, rows in tables.items() if rows}, separators=(",", ":"))


def from_text(text: str, box: str) -> Sums:
    """Raises ValueError if it is not sums at all. A row that is not sound is left out."""
    sent = codec.parse(text)
    if type(sent) is not dict or any(type(sent.get(name, [])) is not list for name in Sums._fields):
        raise ValueError("they are not sums")
    tables: dict[str, Any] = {
        name: sound(get_args(hint)[0], sent.get(name, []))
        for name, hint in get_type_hints(Sums).items()
    }
    return _without_peoples_names(Sums(**tables), box)


def in_longer_runs(runs: Sequence[Run], most: int) -> list[Run]:
    """At most so many, with about as many turns in each."""
    total, so_far = sum(run.turns for run in runs), 0
    groups: dict[int, list[Run]] = {}
    for run in runs:
        groups.setdefault(so_far * most // total, []).append(run)
        so_far += run.turns
    return [
        Run(
            group[0].started,
            group[-1].latest,
            sum(run.turns for run in group),
            sum(run.points for run in group),
        )
        for group in groups.values()
    ]
