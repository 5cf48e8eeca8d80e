"""Who is a pupil, and reading the store as a visitor with no PIN may see it.

A class is a group of which anybody has played in class mode, or has been dealt into a lesson.
"""

import re
import sqlite3
from collections.abc import Callable
from typing import TypeVar

from shutbox.play.players import fold
from shutbox_firmware.store import players
from shutbox_firmware.store.shared import ID_LENGTH

T = TypeVar("T")
IN_CLASS = "class="  # in the key of a rule set
_HAVE_PLAYED_IN_CLASS = f"""
    SELECT player FROM rule_sets
        CROSS JOIN matches ON rule_set = rule_sets.id CROSS JOIN seats ON match = matches.id
        WHERE instr(rule_sets.key, '{IN_CLASS}')
    UNION SELECT id FROM players WHERE EXISTS (SELECT 1 FROM tries WHERE player = players.id)"""
# SQLite looks for a name among a connection's own views first, so these stand in for the tables.
_AS_IF_ERASED = [
    """CREATE TEMP VIEW players AS
       SELECT * FROM main.players WHERE id NOT IN hidden UNION ALL
       SELECT id, clock, stamp, '', '', 0, 0, '', 1, '' FROM main.players WHERE id IN hidden""",
    """CREATE TEMP VIEW seats AS
       SELECT match, seat, joined, start, left, box, turns, points, best, shut, cost, won, rival,
              iif(player IN hidden, 'P' || seat, name) AS name,
              iif(player IN hidden, NULL, player) AS player
       FROM main.seats""",
]


def _were_taught(db: sqlite3.Connection) -> set[str]:
    docs = db.execute("SELECT CAST(doc AS TEXT) FROM lessons").fetchall()
    dealt = re.findall(f'"([0-9a-f]{{{ID_LENGTH}}})"', " ".join(doc for (doc,) in docs))
    return {*dealt, *(id_ for (id_,) in db.execute(_HAVE_PLAYED_IN_CLASS).fetchall())}


def _in_a_class(db: sqlite3.Connection, every_group: bool) -> list[str]:
    groups = db.execute("SELECT id, CAST(in_group AS TEXT) FROM players WHERE in_group != ''")
    group_of = {id_: fold(group) for id_, group in groups.fetchall()}
    if every_group or not group_of:
        return list(group_of)
    classes = {group_of[id_] for id_ in _were_taught(db) if id_ in group_of}
    return [id_ for id_, group in group_of.items() if group in classes]


def are_any(db: sqlite3.Connection) -> bool:
    return bool(_were_taught(db))


def is_a_pupil(db: sqlite3.Connection, id_: str) -> bool:
    person = players.by_id(db, id_)
    return bool(person and person.id in {*_were_taught(db), *_in_a_class(db, every_group=False)})


def without_classes(
    db: sqlite3.Connection, every_group: bool, query: Callable[..., T], *arguments: object
) -> T:
    """`query(db, *arguments)`, as if each child of a class had been erased. It spoils `db`."""
    if hidden := _in_a_class(db, every_group):
        db.execute("CREATE TEMP TABLE hidden (id TEXT PRIMARY KEY)")
        db.executemany("INSERT OR IGNORE INTO hidden VALUES (?)", [(id_,) for id_ in hidden])
        for view in _AS_IF_ERASED:
            db.execute(view)
    return query(db, *arguments)
