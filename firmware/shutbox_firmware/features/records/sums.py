"""One box's answer to a question about the records, as rows that add up across boxes.

Boxes send these rows to each other, as docs/linking.md specifies.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_type_hints

from cattrs.cols import is_namedtuple, namedtuple_dict_structure_factory

from shutbox_firmware import codec
from shutbox_firmware.store.dates import LAST_EVENING
from shutbox_firmware.store.players import is_a_persons_name

Row = TypeVar("Row", bound=tuple[Any, ...])
LATEST_TIME = 1 << 33


@dataclass(frozen=True, eq=False)
class _Between:
    """The limits of a number, or of the length of a text."""

    least: float
    most: float


Text = Annotated[str, _Between(0, 400)]
Count = Annotated[int, _Between(0, 1e30)]
Points = Annotated[float, _Between(0, 1e30)]
Turns = Annotated[int, _Between(1, 1e12)]
# This is a Unix time, or else an undated evening, which is negative.
Started = Annotated[int, _Between(-LAST_EVENING, LATEST_TIME)]


class Played(NamedTuple):
    """How many matches were played under the rule set `key`, and how many were struck out."""

    key: Text
    matches: Count
    struck: Count


class Evening(NamedTuple):
    day: Annotated[int, _Between(1, date.max.toordinal())]


class Pair(NamedTuple):
    """How often a pair of faces was thrown. `low` is 0 if only one die was thrown."""

    low: Annotated[int, _Between(0, 6)]
    high: Annotated[int, _Between(1, 6)]
    times: Annotated[int, _Between(0, 1e12)]


class Line(NamedTuple):
    """A line of a leaderboard. Seats with neither a player nor a name share one line."""

    player: Text
    name: Text
    turns: Turns
    points: Points
    best: Count | None
    shut: Count
    wins: Count
    cost: Points | None


class Rival(NamedTuple):
    """How many matches the player in question won and lost against another player."""

    player: Text
    matches: Count
    won: Count
    lost: Count


class Level(NamedTuple):
    """How many matches the player in question won and lost against the box at one level."""

    level: Text
    matches: Count
    won: Count
    lost: Count


class Run(NamedTuple):
    """Consecutive turns of one player. The times are when the first and last matches started."""

    started: Started
    latest: Started
    turns: Turns
    points: Points


class Best(NamedTuple):
    """A best score, and the start of the match in which it was first made."""

    started: Started
    score: Count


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


def _cell_hook(annotated: Any) -> codec.Hook:
    kind, limits = get_args(annotated)
    check_type = _CONVERTER.get_structure_hook(kind)

    def check(cell: Any, _: Any) -> Any:
        if not (kind is float and type(cell) is int):  # SQLite's sum of whole numbers is an int.
            check_type(cell, kind)
        if not limits.least <= (len(cell) if kind is str else cell) <= limits.most:
            raise ValueError(f"{cell!r:.40} is out of range")
        return cell

    return check


_CONVERTER = codec.strict_converter()
_CONVERTER.register_structure_hook_factory(codec.has_origin(Annotated), _cell_hook)
_CONVERTER.register_structure_hook_factory(is_namedtuple, namedtuple_dict_structure_factory)


def valid_rows(kind: type[Row], rows: Iterable[Any]) -> list[Row]:
    """Return the valid rows as that kind. A message can hold anything."""
    build, names, valid = _CONVERTER.get_structure_hook(kind), get_type_hints(kind), []
    for row in rows:
        if type(row) not in (list, tuple):
            continue
        try:
            valid.append(build(dict(zip(names, row, strict=False)), kind))
        except (KeyError, ValueError):
            continue
    return valid


def together(each: Iterable[Sums]) -> Sums:
    tables: list[Any] = [
        [row for rows in alike for row in rows] for alike in zip(*each, strict=True)
    ]
    return Sums(*tables)


def _without_peoples_names(sums: Sums, box: str) -> Sums:
    """Blank people's names. Boxes exchange only ids, so that an erased name cannot come back."""
    lines = [
        line._replace(name="") if line.player or is_a_persons_name(line.name, box, True) else line
        for line in sums.lines
    ]
    return sums._replace(lines=lines)


def as_text(sums: Sums, box: str) -> str:
    """Return the sums as the named box sends them, which is as JSON in ASCII."""
    tables = _without_peoples_names(sums, box)._asdict()
    return json.dumps({name: rows for name, rows in tables.items() if rows}, separators=(",", ":"))


def from_text(text: str, box: str) -> Sums:
    """Read the sums that a box sent, without any invalid rows. Raise ValueError if malformed."""
    sent = codec.parse(text)
    if type(sent) is not dict or any(type(sent.get(name, [])) is not list for name in Sums._fields):
        raise ValueError("they are not sums")
    tables: dict[str, Any] = {
        name: valid_rows(get_args(hint)[0], sent.get(name, []))
        for name, hint in get_type_hints(Sums).items()
    }
    return _without_peoples_names(Sums(**tables), box)


def in_longer_runs(runs: Sequence[Run], most: int) -> list[Run]:
    """Merge the runs into at most `most` runs, with about the same number of turns in each."""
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
