"""Nights in the store. One that cannot be read is passed over."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from shutbox.play.players import Person, fold
from shutbox_firmware.features.competitions.draw import tables
from shutbox_firmware.features.competitions.draw.model import NOBODY
from shutbox_firmware.features.competitions.night import Night, as_doc, from_doc
from shutbox_firmware.store import periods, play_sessions, players, shared
from shutbox_firmware.store.dates import undated_number

IS_OPEN = """substr(doc, 1, 12) = '{"open":true'"""
Mark = tuple[float, ...]


@dataclass(frozen=True)
class Room:
    """The boxes, as this one sees them."""

    here: str = ""
    online: frozenset[str] = frozenset()

    def can_reach(self, night: Night) -> bool:
        return night.organiser == self.here or night.organiser in self.online

    def claim_of(self, night: Night) -> tuple[object, ...]:
        """Two can be started while the boxes are cut off. A box goes by the greater claim."""
        is_on, is_own = night.competition.state == "on", night.organiser == self.here
        return is_on, self.can_reach(night), is_own, night.start_order, night.id


@lru_cache(maxsize=2)  # the one that is on is asked for after every throw
def _parsed(id_: str, evening: int, season: str, doc: str) -> Night | None:
    try:
        return from_doc(id_, evening, season, doc)
    except ValueError:
        return None


def _nights(db: sqlite3.Connection, condition: str, *values: object) -> list[Night]:
    query = f"""SELECT id, evening, season, doc FROM competitions WHERE {condition}
                ORDER BY abs(evening), rowid"""
    return [night for row in db.execute(query, values).fetchall() if (night := _parsed(*row))]


def by_id(db: sqlite3.Connection, id_: str) -> Night | None:
    return next(iter(_nights(db, "id = ?", id_)), None)


def put(db: sqlite3.Connection, night: Night) -> None:
    now = play_sessions.note_a_change(db, night.id)
    doc = as_doc(replace(night, changed=now.seconds, changed_undated=now.undated))
    shared.put_competition(db, night.id, night.evening, night.season, doc)


def running(db: sqlite3.Connection, room: Room) -> list[Night]:
    """Not another box's that is paused, nor one whose box is off, which may be for good."""
    return [
        night
        for night in _nights(db, IS_OPEN)
        if night.organiser == room.here
        or (room.can_reach(night) and night.competition.state == "on")
    ]


def tonight(db: sqlite3.Connection, room: Room) -> Night | None:
    """The one that is running, or else this evening's latest.

    If that was called off there is none, or the one before would look like it, and go next.
    """
    if found := running(db, room):
        return max(found, key=room.claim_of)
    today = periods.tonight(db)
    # One whose date is not today's by far may still have been played in tonight.
    is_recent = """evening BETWEEN ?1 - 7 AND ?1 + 7
                   OR rowid = (SELECT max(rowid) FROM competitions)"""
    latest = max(
        (
            night
            for night in reversed(_nights(db, is_recent, today))  # of equals, the last stored
            if _was_on(db, night, today, room)
        ),
        key=lambda night: night.start_order,
        default=None,
    )
    return latest if latest and latest.competition.state != "called-off" else None


def _was_on(db: sqlite3.Connection, night: Night, today: int, room: Room) -> bool:
    """Each box numbers its own undated evenings, so another's goes by what was played here."""
    evenings = night.evening, night.last_change.evening
    if night.organiser == room.here or not any(map(undated_number, (today, *evenings))):
        return today in evenings
    query = "SELECT 1 FROM matches WHERE key BETWEEN ?1 || '-' AND ?1 || '.' AND evening = ?2"
    return bool(db.execute(query, [night.id, today]).fetchone())


def _spellings(db: sqlite3.Connection) -> list[str]:
    query = "SELECT evening, season FROM competitions WHERE season != '' ORDER BY rowid"
    order_of = periods.order_of_play(db)
    rows = sorted(db.execute(query).fetchall(), key=lambda row: order_of(row[0]))
    return [season for _, season in rows]


def seasons(db: sqlite3.Connection) -> list[str]:
    """Each as it was first spelt, and the one that was played last first."""
    first: dict[str, str] = {}
    for spelling in _spellings(db):
        first[fold(spelling)] = first.pop(fold(spelling), spelling)
    return list(reversed(first.values()))


def season_called(db: sqlite3.Connection, name: str) -> str | None:
    return next((season for season in seasons(db) if fold(season) == fold(name)), None)


def nights_of(db: sqlite3.Connection, season: str) -> list[Night]:
    """Those that count."""
    spellings = {each for each in _spellings(db) if fold(each) == fold(season)}
    nights = _nights(db, f"season IN ({','.join('?' * len(spellings))})", *spellings)
    return [night for night in nights if night.competition.state != "called-off"]


def season_table(
    db: sqlite3.Connection, nights: Iterable[Night]
) -> list[tuple[tables.Line, Person]]:
    each_night = [tables.night_table(night.competition) for night in nights]
    people = players.by_ids(db, sorted({line.player for lines in each_night for line in lines}))
    now = {id_: person.id for id_, person in people.items() if person}
    by_present_id = {person.id: person for person in people.values() if person}
    lines = tables.season_table(each_night, lambda id_: now.get(id_, NOBODY))
    return [(line, by_present_id[line.player]) for line in lines]


def byes_so_far(db: sqlite3.Connection, season: str, but_for: str = "") -> Counter[str]:
    others = (night for night in nights_of(db, season) if night.id != but_for)
    return Counter({line.player: line.byes for line, _ in season_table(db, others)})


def mark_of(db: sqlite3.Connection) -> Mark:
    """Return a value that changes whenever any competition does."""
    query = "SELECT count(*), total(clock), total(stamp) FROM competitions"
    return tuple(db.execute(query).fetchone())


def open_ids(db: sqlite3.Connection) -> tuple[str, ...]:
    """Return the ids of the competitions that are not over."""
    rows = db.execute(f"SELECT id FROM competitions WHERE {IS_OPEN}").fetchall()
    return tuple(id_ for (id_,) in rows)
