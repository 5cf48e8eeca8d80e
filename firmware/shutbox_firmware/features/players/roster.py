"""Changing the roster. Every change, made here or heard from another box, is some newer rows.

A change is planned first and applied afterwards. In between, the game must be told of the plan's
renamings, or its next save would bring an old name back.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, fields, replace
from typing import Any, NamedTuple

from shutbox.play import naming
from shutbox.play.game import Game
from shutbox.play.options import MAX_NAME_LENGTH, clean_name
from shutbox.play.players import Person, Renaming, fold
from shutbox_firmware.errors import Refused
from shutbox_firmware.features.players import refusal_words as refusals
from shutbox_firmware.store import players, shared
from shutbox_firmware.store.players import LIVE, MOST_PLAYERS
from shutbox_firmware.web.refusals import QUESTION_IS_STALE

Entry = tuple[str, str]  # a name and a group
_MOST_QUOTED = 60


@dataclass(frozen=True)
class PlayerRow:
    """As in the table, and in messages."""

    id: str
    clock: int
    stamp: int
    name: str
    in_group: str
    born: int
    listed: bool = False
    merged_into: str = ""
    erased: bool = False

    def __post_init__(self) -> None:
        shared.check_row(self.id, self.clock, self.stamp, self.born)
        if (clean_name(self.name), clean_name(self.in_group)) != (self.name, self.in_group):
            raise ValueError("a player's name is not clean")
        if self.erased == bool(self.name) or self.merged_into >= self.id:
            raise ValueError("a player is not as any box makes them")

    @property
    def rank(self) -> tuple[bool, bool, int, int]:
        """An erasure or a merge outranks any other change, however late that comes."""
        return self.erased, bool(self.merged_into), self.clock, self.stamp

    def changed(self, **changes: Any) -> "PlayerRow":
        return replace(self, clock=self.clock + 1, stamp=shared.new_stamp(), **changes)


class Plan(NamedTuple):
    rows: list[PlayerRow]
    renamings: list[Renaming]

    def in_the_game(self, game: Game) -> Game:
        for renaming in self.renamings:
            game = naming.renamed(game, renaming)
        return game

    def apply(self, db: sqlite3.Connection) -> None:
        rows, renamings = plan_for(db, self.rows)  # afresh, since the store may have moved on
        db.executemany(
            f"REPLACE INTO players ({_COLUMNS}, key) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            [(*astuple(row), fold(row.name)) for row in rows],
        )
        db.executemany(
            "UPDATE seats SET player = ?, name = coalesce(?, 'P' || seat) WHERE player = ?",
            [(now and now.id, now and now.name, id_) for id_, _, now, _ in renamings],
        )
        for id_, _, now, _ in renamings:
            if not now:
                db.execute("DELETE FROM tries WHERE player = ?", [id_])
            elif now.id != id_:
                db.execute("UPDATE tries SET player = ? WHERE player = ?", [now.id, id_])


_COLUMNS = ", ".join(field.name for field in fields(PlayerRow))


def rows_where(db: sqlite3.Connection, condition: str, *values: object) -> list[PlayerRow]:
    """Without any that is garbled."""
    rows = []
    for cells in db.execute(f"SELECT {_COLUMNS} FROM players WHERE {condition}", values).fetchall():
        with suppress(ValueError, TypeError):
            row = PlayerRow(*cells)
            rows.append(replace(row, listed=bool(row.listed), erased=bool(row.erased)))
    return rows


def _row(db: sqlite3.Connection, id_: str) -> PlayerRow | None:
    return next(iter(rows_where(db, "id = ?", id_)), None)


def plan_for(db: sqlite3.Connection, offered: Iterable[PlayerRow]) -> Plan:
    """Takes those that are newer. A merge waits until its other player has been heard of."""
    before, after = {}, dict[str, PlayerRow]()
    for row in sorted(offered, key=lambda row: row.id):
        before[row.id] = old = _row(db, row.id)
        is_ready = not row.merged_into or row.merged_into in after or _row(db, row.merged_into)
        if is_ready and (not old or row.rank > old.rank):
            after[row.id] = row

    def in_the_end(id_: str) -> Person | None:
        if not (row := after.get(id_) or _row(db, id_)) or row.erased:
            return None
        return (
            in_the_end(row.merged_into) if row.merged_into else Person(id_, row.name, row.in_group)
        )

    renamings = []
    for id_ in after:
        old, now = before[id_], in_the_end(id_)
        if not old and (not now or now.id != id_):  # a seat may have their id, from a fixture
            renamings.append(Renaming(id_, "", now))
        elif old and not old.erased and (not now or (now.id, now.name) != (id_, old.name)):
            bare_name = old.name if _is_meant_by_name(db, old) else ""
            renamings.append(Renaming(id_, bare_name, now, old.name))
    return Plan(list(after.values()), renamings)


def _is_meant_by_name(db: sqlite3.Connection, row: PlayerRow) -> bool:
    """And not a namesake in another group."""
    meant, they = players.meant_by(db, row.name), players.by_id(db, row.id)
    return bool(meant and they and fold(meant.group) == fold(they.group))


def checked(name: str, group: str) -> Entry:
    name, group = _cleaned(name), _cleaned(group)
    if not fold(name):
        raise Refused(refusals.NO_NAME)
    if re.fullmatch(r"p\d+", fold(name)):
        raise Refused(refusals.A_SEATS_NAME, name=name)
    return name, group


def _cleaned(text: str) -> str:
    try:
        return clean_name(text)
    except ValueError:
        words = " ".join(text.split())
        why = refusals.TOO_LONG if words.isprintable() else refusals.NOT_LETTERS
        raise Refused(why, text=words[:_MOST_QUOTED], most=MAX_NAME_LENGTH) from None


def _place(name: str, group: str) -> tuple[str, str]:
    return fold(name), fold(group)


def add(db: sqlite3.Connection, entries: Sequence[Entry]) -> int:
    """Return how many are new. Those who are there already keep their spelling, as do groups."""
    known = {_place(r.name, r.in_group): r for r in rows_where(db, "NOT erased ORDER BY id DESC")}
    groups = {fold(row.in_group): row.in_group for row in known.values()}
    born, rows, added = players.now_in_microseconds(), [], 0
    for name, group in entries:
        if not (row := known.get(_place(name, group))):
            group, added = groups.setdefault(fold(group), group), added + 1
            row = PlayerRow(shared.new_id(), 0, 0, name, group, born + added)
        if not (row.listed or row.merged_into):
            rows.append(row := row.changed(listed=True))
            known[_place(name, group)] = row
    if added and players.count(db) + added > MOST_PLAYERS:
        raise Refused(refusals.ROSTER_FULL, most=MOST_PLAYERS)
    Plan(rows, []).apply(db)
    return added


def _live(db: sqlite3.Connection, id_: str) -> PlayerRow:
    """An old page must not act on whoever its player has been merged into."""
    if not (rows := rows_where(db, f"id = ? AND {LIVE}", id_)):
        raise Refused(refusals.NO_SUCH_PLAYER)
    return rows[0]


def renaming(db: sqlite3.Connection, id_: str, name: str, group: str) -> Plan:
    row, (name, group) = _live(db, id_), checked(name, group)
    others = rows_where(db, f"key = ? AND id != ? AND {LIVE}", fold(name), id_)
    if any(fold(other.in_group) == fold(group) for other in others):
        raise Refused(refusals.NAME_IN_USE, name=name)
    return plan_for(db, [row.changed(name=name, in_group=group)])


def merging(db: sqlite3.Connection, id_: str, into: str) -> Plan:
    if id_ == into:
        raise Refused(refusals.SAME_PLAYER)
    return plan_for(db, _merged(_live(db, into), [_live(db, id_)]))


def _merged(kept: PlayerRow, others: list[PlayerRow]) -> list[PlayerRow]:
    """The lowest id lives on, with the kept name, so that no two boxes' merges can make a circle.

    The other names stay on the other ids, and so still find the player when they are typed.
    """
    by_id = sorted([kept, *others], key=lambda row: row.id)
    survivor, listed = by_id[0].id, any(row.listed for row in by_id)
    return [
        row.changed(
            name=bearer.name,
            in_group=bearer.in_group,
            born=bearer.born,
            listed=listed,
            merged_into="" if row.id == survivor else survivor,
        )
        for row, bearer in zip(by_id, [kept, *others], strict=True)
    ]


def erasing(db: sqlite3.Connection, ids: Iterable[str]) -> Plan:
    doomed = {id_: _live(db, id_) for id_ in ids}
    merged = rows_where(db, "merged_into != '' AND NOT erased")
    also = [row for row in merged if (now := players.by_id(db, row.id)) and now.id in doomed]
    return plan_for(db, map(_erased, [*doomed.values(), *also]))


def erasing_a_group(db: sqlite3.Connection, group: str, shown: Sequence[str]) -> Plan:
    """Plan to erase a group, which must still have just the players whom the user was shown."""
    ids = [person.id for person in players.in_the_group(db, group)] if fold(group) else []
    if not ids:
        raise Refused(refusals.NO_SUCH_GROUP)
    if set(ids) != set(map(str, shown)):
        raise Refused(QUESTION_IS_STALE)
    return erasing(db, ids)


def _erased(row: PlayerRow) -> PlayerRow:
    return row.changed(name="", in_group="", born=0, listed=False, merged_into="", erased=True)


def tidying(db: sqlite3.Connection) -> Plan:
    """After news from another box: both may have met one person, or merged one who was erased."""
    alike = defaultdict(list)
    repeated = f"SELECT key FROM players WHERE {LIVE} GROUP BY key HAVING count(*) > 1"
    for row in rows_where(db, f"{LIVE} AND key IN ({repeated}) ORDER BY born, id"):
        alike[_place(row.name, row.in_group)].append(row)
    rows = [row for first, *later in alike.values() if later for row in _merged(first, later)]
    merged = rows_where(db, "merged_into != '' AND NOT erased")
    return plan_for(db, rows + [_erased(row) for row in merged if players.is_erased(db, row.id)])
