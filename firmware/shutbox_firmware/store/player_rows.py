"""Reads and writes the rows of `players`, which is the only table that has anybody's name."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import Any

from shutbox.play.options import clean_name
from shutbox.play.players import fold
from shutbox_firmware.store import outbox
from shutbox_firmware.store.corruption import decoding

LIVE = "name != ''"


@dataclass(frozen=True)
class PlayerRow:
    """This is a player as the table holds them, and as boxes send them."""

    id: str
    version: int = 0
    name: str = ""  # It is empty once they are merged or erased.
    in_group: str = ""
    is_pupil: bool = False
    born: int = 0  # Of two spellings, the earlier is kept.
    listed: bool = False  # The admin added them, and they were not only met at a seat.
    provisional: bool = False  # Another box met them, and the hub may know them already.
    merged_into: str = ""
    erased: bool = False
    revivals: int = 0  # This counts the times that they were brought back from a backup.

    def __post_init__(self) -> None:
        outbox.check_id(self.id, self.version, self.born, self.revivals)
        outbox.check_id(self.merged_into or self.id)
        if (clean_name(self.name), clean_name(self.in_group)) != (self.name, self.in_group):
            raise ValueError("a player's name is not clean")
        if [bool(self.name), bool(self.merged_into), self.erased].count(True) != 1:
            raise ValueError("a player must have a name, or be merged, or be erased")

    @property
    def rank(self) -> tuple[int, bool, int]:
        """Of two rows for one player, the higher is kept. No later change outranks an erasure."""
        return self.revivals, self.erased, self.version

    def changed(self, **changes: Any) -> "PlayerRow":
        return replace(self, version=outbox.next_version(self.version), **changes)

    def as_merged(self, into: str) -> "PlayerRow":
        return self._nameless(merged_into=into, erased=False)

    def as_erased(self) -> "PlayerRow":
        return self._nameless(merged_into="", erased=True)

    def _nameless(self, merged_into: str, erased: bool) -> "PlayerRow":
        version = outbox.next_version(self.version)
        return PlayerRow(
            self.id, version, merged_into=merged_into, erased=erased, revivals=self.revivals
        )


_FIELDS = fields(PlayerRow)
COLUMNS = ", ".join(field.name for field in _FIELDS)


def new(name: str, **more: Any) -> PlayerRow:
    now = outbox.next_version()
    return PlayerRow(outbox.new_id(), now, name, born=now, **more)


def from_cells(*cells: Any) -> PlayerRow:
    with decoding("a player"):
        typed = (bool(c) if f.type is bool else c for f, c in zip(_FIELDS, cells, strict=True))
        arguments: list[Any] = list(typed)
        return PlayerRow(*arguments)


def mended(*cells: Any) -> PlayerRow | None:
    """Return what is sound of a garbled row. Its version is 0, so that any copy outranks it."""
    old = dict(zip((field.name for field in _FIELDS), cells, strict=True))
    essentials = {"name": old["name"]}, {"merged_into": old["merged_into"]}
    for essential in *essentials, {"erased": old["erased"] == 1}:
        with suppress(ValueError, TypeError):
            row = PlayerRow(old["id"], **essential)
            row = replace(row, is_pupil=bool(old["is_pupil"]), listed=bool(old["listed"]))
            with suppress(ValueError, TypeError):
                row = replace(row, in_group=old["in_group"])
            return row
    return None


def where(db: sqlite3.Connection, condition: str, *values: object) -> list[PlayerRow]:
    query = f"SELECT {COLUMNS} FROM players WHERE {condition}"
    return [from_cells(*cells) for cells in db.execute(query, values).fetchall()]


def by_id(db: sqlite3.Connection, id_: str) -> PlayerRow | None:
    return next(iter(where(db, "id = ?", id_)), None)


def put(db: sqlite3.Connection, rows: Iterable[PlayerRow], are_copies: bool = False) -> None:
    """Save the rows. A player who first came as a copy stays one, whoever changes them."""
    rows = list(rows)
    db.executemany(
        f"""REPLACE INTO players ({COLUMNS}, key, is_copy) VALUES ({"?, " * len(_FIELDS)} ?,
                ifnull((SELECT is_copy FROM players WHERE id = ?1), {are_copies:d}))""",
        [(*vars(row).values(), fold(row.name)) for row in rows],
    )
    outbox.add(db, "player", (row.id for row in rows))


def erase(db: sqlite3.Connection, ids: Iterable[str]) -> None:
    """Leave each id with no name, for good. Call this within `erasure.purging`."""
    rows = (by_id(db, id_) or PlayerRow(id_, erased=True) for id_ in ids)
    put(db, [row.as_erased() for row in rows])


def merge(db: sqlite3.Connection, rows: list[PlayerRow], into: PlayerRow) -> None:
    """Make those players one with another, who is then on the list or in a class if any was."""
    put(db, [row.as_merged(into.id) for row in rows])
    same_group = (row for row in rows if fold(row.in_group) == fold(into.in_group))
    listed = into.listed or any(row.listed for row in rows)
    is_pupil = into.is_pupil or any(row.is_pupil for row in same_group)
    if (listed, is_pupil) != (into.listed, into.is_pupil):
        put(db, [into.changed(listed=listed, is_pupil=is_pupil)])


def mark_as_classes(db: sqlite3.Connection, groups: Iterable[str], is_class: bool = True) -> None:
    """Say whether those groups are classes. Each member's row says so, and so travels with it."""
    wanted = {fold(group) for group in groups} - {""}
    query = f"SELECT DISTINCT in_group FROM players WHERE {LIVE} AND is_pupil != ?"
    for (group,) in db.execute(query, [is_class]).fetchall():
        if fold(group) in wanted:
            rows = where(db, f"{LIVE} AND in_group = ? AND is_pupil != ?", group, is_class)
            put(db, [row.changed(is_pupil=is_class) for row in rows])
