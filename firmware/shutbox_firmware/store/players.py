"""Finds players by id or by name. features/players/roster.py changes the roster."""

import re
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import replace

from shutbox.play.classroom import TEAM_NAME
from shutbox.play.options import RIVALS_NAMES
from shutbox.play.players import Person, fold
from shutbox.play.seating import name_among
from shutbox_firmware.store.shared import new_id, new_stamp

MOST_PLAYERS = 2000
LIVE = "NOT erased AND merged_into = ''"
_LONGEST_CHAIN_OF_MERGES = 100


def by_id(db: sqlite3.Connection, id_: str) -> Person | None:
    """Return the player or whoever they were merged into, or None if erased or unknown."""
    for _ in range(_LONGEST_CHAIN_OF_MERGES):
        query = "SELECT name, in_group, merged_into FROM players WHERE id = ? AND NOT erased"
        if not (row := db.execute(query, [id_]).fetchone()):
            break
        name, group, merged_into = row
        if not merged_into:
            return Person(id_, name, group)
        id_ = merged_into
    return None


def by_ids(db: sqlite3.Connection, ids: Iterable[str]) -> dict[str, Person | None]:
    return {id_: by_id(db, id_) for id_ in ids}


def is_erased(db: sqlite3.Connection, id_: str) -> bool:
    """Return whether the player was erased, as opposed to not being known here yet."""
    return are_known(db, [id_]) and not by_id(db, id_)


def are_known(db: sqlite3.Connection, ids: Iterable[str]) -> bool:
    """Return whether this box has a row for each of them, even one that says they are erased."""
    return all(db.execute("SELECT 1 FROM players WHERE id = ?", [id_]).fetchone() for id_ in ids)


def everybody(db: sqlite3.Connection) -> list[Person]:
    """Return the roster, sorted by group and then by name."""
    rows = db.execute(
        f"SELECT id, name, in_group FROM players WHERE {LIVE} ORDER BY key"
    ).fetchall()
    return sorted((Person(*row) for row in rows), key=lambda person: fold(person.group))


def under_every_name(db: sqlite3.Connection) -> list[Person]:
    """Return everybody, and once more under each name that they had before a merge."""
    rows = db.execute("SELECT id, name, in_group FROM players WHERE NOT erased").fetchall()
    return [Person(*row) for row in rows]


def in_the_group(db: sqlite3.Connection, group: str) -> list[Person]:
    return [person for person in everybody(db) if fold(person.group) == fold(group)]


def called(db: sqlite3.Connection, name: str) -> list[Person]:
    """Return the players who have that name, or else those who had it before a merge."""
    query = "SELECT id, merged_into FROM players WHERE key = ? AND NOT erased ORDER BY born, id"
    rows = db.execute(query, [fold(name)]).fetchall()
    ids = [id_ for id_, merged_into in rows if not merged_into] or [id_ for id_, _ in rows]
    return list(dict.fromkeys(filter(None, by_ids(db, ids).values())))


def meant_by(db: sqlite3.Connection, name: str) -> Person | None:
    """Return the only player of that name, or among several, the one who is in no group."""
    found = called(db, name)
    return found[0] if len(found) == 1 else next((p for p in found if not p.group), None)


def names_in_full(db: sqlite3.Connection, people: Iterable[Person]) -> dict[str, str]:
    """Return their names by id. Anybody who shares a name has their group added to it."""
    query = f"SELECT key FROM players WHERE {LIVE} GROUP BY key HAVING count(*) > 1"
    shared = {key for (key,) in db.execute(query).fetchall()}
    return {
        p.id: f"{p.name} ({p.group})" if p.group and fold(p.name) in shared else p.name
        for p in people
    }


def as_seated(db: sqlite3.Connection, person: Person) -> Person:
    """Return the player with their group in their name, if another player has that name too."""
    if not person.group or len(called(db, person.name)) < 2:
        return person
    return replace(person, name=name_among(person, [person.name]))


def id_for(db: sqlite3.Connection, name: str) -> str | None:
    """Return the id for a name, and add the player if they are new. A full roster gives None."""
    if person := meant_by(db, name):
        return person.id
    return _add(db, name, born=now_in_microseconds()) if count(db) < MOST_PLAYERS else None


def count(db: sqlite3.Connection) -> int:
    return int(db.execute(f"SELECT count(*) FROM players WHERE {LIVE}").fetchone()[0])


def now_in_microseconds() -> int:
    return int(time.time() * 1e6)


def _add(db: sqlite3.Connection, name: str, born: int) -> str:
    id_ = new_id()
    db.execute(
        "INSERT INTO players (id, clock, stamp, name, key, born) VALUES (?, 1, ?, ?, ?, ?)",
        [id_, new_stamp(), name, fold(name), born],
    )
    return id_


def is_a_persons_name(name: str, box: str, is_a_team: bool) -> bool:
    """Return False for what an unnamed seat is called: P1, Class, a rival, or its box's name."""
    after_its_box = box and re.fullmatch(
        rf"{re.escape(box)}|{re.escape(box[:18].strip())} \d", name
    )
    is_nobodys = re.fullmatch(r"P\d+", name) or after_its_box or name in RIVALS_NAMES
    return not (is_nobodys or (is_a_team and name == TEAM_NAME))


def link_seats_to_players(db: sqlite3.Connection) -> None:
    """Give a player to each named seat that has none. The spelling that came first is kept."""
    db.execute("UPDATE seats SET player = NULL WHERE player NOT IN (SELECT id FROM players)")
    seats = db.execute(
        """SELECT match, seat, name, box, instr(classroom, '"team":true')
           FROM seats LEFT JOIN matches ON id = match
           WHERE player IS NULL AND name != 'P' || seat
           ORDER BY match, seat"""
    )
    ids: dict[str, str] = {}
    adopted = []
    for match, seat, name, box, is_a_team in seats.fetchall():
        if not (fold(name) and is_a_persons_name(name, box, bool(is_a_team))):
            continue
        if name not in ids:
            known = meant_by(db, name)
            ids[name] = known.id if known else _add(db, name, born=len(ids))
        adopted.append((ids[name], match, seat))
    db.executemany("UPDATE seats SET player = ? WHERE match = ? AND seat = ?", adopted)


def regulars(db: sqlite3.Connection, most: int) -> list[Person]:
    """Return the players who have played most in the last 500 matches."""
    ids = db.execute(
        """SELECT player FROM seats
           WHERE match > (SELECT max(id) FROM matches) - 500 AND +player IS NOT NULL
           GROUP BY +player ORDER BY count(*) DESC, max(match) DESC, min(seat) LIMIT ?""",
        [most],
    ).fetchall()
    return [person for (id_,) in ids if (person := by_id(db, id_))]


def regulars_and_then_the_rest(db: sqlite3.Connection, most: int) -> list[Person]:
    found = regulars(db, most)
    people = list(dict.fromkeys(found if len(found) == most else found + everybody(db)))
    return [as_seated(db, person) for person in people[:most]]
