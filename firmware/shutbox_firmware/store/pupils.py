"""Reads the store as a visitor with no PIN may see it, which is without any pupil's name."""

import sqlite3
from collections.abc import Callable
from typing import TypeVar

from shutbox_firmware.store import players
from shutbox_firmware.store.player_rows import LIVE

T = TypeVar("T")

IN_CLASS = "class="  # The key of a rule set contains this in class mode.

_IN_CLASS_MATCHES = f"""
    SELECT matches.id FROM rule_sets CROSS JOIN matches ON rule_set = rule_sets.id
    WHERE instr(rule_sets.key, '{IN_CLASS}')"""

# SQLite looks for a name among a connection's own views first, so these stand in for the tables.
_PLAYERS = """
    CREATE TEMP VIEW players AS
    SELECT id, version, name, in_group, is_pupil, born, listed, provisional, merged_into, erased,
           revivals, key
    FROM main.players WHERE NOT ({hidden}) UNION ALL
    SELECT id, 0, '', '', 0, 0, 0, 0, '', 1, 0, '' FROM main.players WHERE {hidden}"""
_SEATS = """
    CREATE TEMP VIEW seats AS
    SELECT match, seat, label, joined, start, left, box, turns, points, best, shut, cost, won,
           rival, iif(match IN in_class, NULL, player) AS player
    FROM main.seats"""


def ids(db: sqlite3.Connection) -> frozenset[str]:
    """Return the id of every pupil, and of whoever was merged into one."""
    rows = db.execute("SELECT id FROM players WHERE is_pupil").fetchall()
    return frozenset(players.with_old_ids(db, (id_ for (id_,) in rows)))


def are_any(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM players WHERE is_pupil").fetchone())


def with_names_hidden(
    db: sqlite3.Connection, query: Callable[..., T], in_class: bool, *arguments: object
) -> T:
    """Run the query as if every pupil had been erased, and no match in class mode had players.

    While the box is `in_class`, whoever has made a try is taken for a pupil too, even with no
    class. `db` goes on hiding them afterwards.
    """
    has_tried = "EXISTS (SELECT 1 FROM tries WHERE player = players.id)" if in_class else "0"
    if in_class or are_any(db):
        db.execute(_PLAYERS.format(hidden=f"{LIVE} AND (is_pupil OR {has_tried})"))
    if db.execute(_IN_CLASS_MATCHES).fetchone():
        db.execute("CREATE TEMP TABLE in_class (match INTEGER PRIMARY KEY)")
        db.execute(f"INSERT INTO in_class {_IN_CLASS_MATCHES}")
        db.execute(_SEATS)
    return query(db, *arguments)


def is_hidden(db: sqlite3.Connection, id_: str) -> bool:
    """Tell a player whom `with_names_hidden` has hidden from one who is really erased."""
    query = "SELECT 1 FROM main.players WHERE id = ? AND NOT erased"
    is_there = db.execute(query, players.merges_of(db, id_)[-1:]).fetchone()
    return bool(is_there) and not players.by_id(db, id_)
