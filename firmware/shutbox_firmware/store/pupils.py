"""Tells who is a pupil, and reads the store as a visitor with no PIN may see it.

A class is a group of which anybody has played in class mode, or has been dealt into a lesson.
"""

import re
import sqlite3
from collections.abc import Callable
from typing import Literal, TypeVar

from shutbox.play.classroom import TEAM_NAME
from shutbox.play.players import fold
from shutbox_firmware.store import players
from shutbox_firmware.store.shared import ID_LENGTH

T = TypeVar("T")
IN_CLASS = "class="  # The key of a rule set contains this in class mode.
# Every seat of a match in class mode is hidden, and so are these players, wherever they played.
# Outside class mode, a child who is in no group keeps their name on the family's own games.
Hiding = Literal["classes", "pupils", "everybody"]
_IN_CLASS_MATCHES = f"""
    SELECT matches.id FROM rule_sets CROSS JOIN matches ON rule_set = rule_sets.id
    WHERE instr(rule_sets.key, '{IN_CLASS}')"""
_HIDDEN_SEAT = f"""(player IN hidden OR match IN in_class) AND rival IS NULL
    AND name != '{TEAM_NAME}'"""
_HAVE_PLAYED_IN_CLASS = f"""
    SELECT player FROM seats WHERE match IN ({_IN_CLASS_MATCHES}) AND player IS NOT NULL
    UNION SELECT id FROM players WHERE EXISTS (SELECT 1 FROM tries WHERE player = players.id)"""
# SQLite looks for a name among a connection's own views first, so these stand in for the tables.
_AS_IF_ERASED = [
    """CREATE TEMP VIEW players AS
       SELECT * FROM main.players WHERE id NOT IN hidden UNION ALL
       SELECT id, clock, stamp, '', '', 0, 0, '', 1, '' FROM main.players WHERE id IN hidden""",
    f"""CREATE TEMP VIEW seats AS
       SELECT match, seat, joined, start, left, box, turns, points, best, shut, cost, won, rival,
              iif({_HIDDEN_SEAT}, 'P' || seat, name) AS name,
              iif({_HIDDEN_SEAT}, NULL, player) AS player
       FROM main.seats""",
]


def _were_taught(db: sqlite3.Connection) -> set[str]:
    docs = db.execute("SELECT doc FROM lessons").fetchall()
    dealt = re.findall(f'"([0-9a-f]{{{ID_LENGTH}}})"', " ".join(doc for (doc,) in docs))
    return {*dealt, *(id_ for (id_,) in db.execute(_HAVE_PLAYED_IN_CLASS).fetchall())}


def _hidden_ids(db: sqlite3.Connection, hiding: Hiding) -> set[str]:
    if hiding == "everybody":
        return {id_ for (id_,) in db.execute("SELECT id FROM players").fetchall()}
    groups = db.execute("SELECT id, in_group FROM players WHERE in_group != ''")
    group_of, taught = {id_: fold(group) for id_, group in groups.fetchall()}, _were_taught(db)
    classes = {group_of[id_] for id_ in taught if id_ in group_of}
    in_a_class = {id_ for id_, group in group_of.items() if group in classes}
    return in_a_class | taught if hiding == "pupils" else in_a_class


def are_any(db: sqlite3.Connection) -> bool:
    return bool(_were_taught(db))


def is_a_pupil(db: sqlite3.Connection, id_: str) -> bool:
    person = players.by_id(db, id_)
    return bool(person and person.id in _hidden_ids(db, "pupils"))


def with_names_hidden(
    db: sqlite3.Connection, hiding: Hiding, query: Callable[..., T], *arguments: object
) -> T:
    """Run the query as if those players had been erased. `db` goes on hiding them afterwards."""
    hidden = _hidden_ids(db, hiding)
    if hidden or db.execute(_IN_CLASS_MATCHES).fetchone():
        db.execute("CREATE TEMP TABLE hidden (id TEXT PRIMARY KEY)")
        db.executemany("INSERT INTO hidden VALUES (?)", [(id_,) for id_ in hidden])
        db.execute("CREATE TEMP TABLE in_class (match INTEGER PRIMARY KEY)")
        db.execute(f"INSERT INTO in_class {_IN_CLASS_MATCHES}")
        for view in _AS_IF_ERASED:
            db.execute(view)
    return query(db, *arguments)


def is_hidden(db: sqlite3.Connection, id_: str) -> bool:
    """Tell a player whom `with_names_hidden` has hidden from one who is really erased."""
    query = "SELECT 1 FROM main.players WHERE id = ? AND NOT erased"
    return not players.by_id(db, id_) and bool(db.execute(query, [id_]).fetchone())
