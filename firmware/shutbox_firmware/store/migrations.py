"""Finishes in Python what a step's SQL in schema.py begins.

Each works on the tables as they were at its step, and so uses none of today's queries.
"""

import hashlib
import json
import re
import sqlite3
import time
import zlib
from collections import Counter
from contextlib import suppress
from typing import Any

from shutbox.play.match import is_a_persons_name
from shutbox.play.options import seat_at_box
from shutbox.play.players import fold
from shutbox.variants import SUM
from shutbox_firmware import codec
from shutbox_firmware.store import outbox, tries

_MOST_OLD_MARKS = 200_000  # Only a garbled count comes near this.
# A rescue migrates a store whose saved game may be anything.
_BAD_GAME = (ValueError, TypeError, LookupError, AttributeError, RecursionError, zlib.error)


def _saved_game(db: sqlite3.Connection) -> Any:
    return json.loads(db.execute("SELECT (SELECT game FROM state)").fetchone()[0])


def _save_game(db: sqlite3.Connection, game: object) -> None:
    text = codec.dumps(game)
    db.execute("REPLACE INTO state VALUES (1, ?, ?)", [text, zlib.crc32(text.encode())])


def _player_called(db: sqlite3.Connection, name: str) -> str:
    query = "SELECT id FROM players WHERE key = ? AND NOT erased ORDER BY in_group != '', born"
    return str(db.execute(f"SELECT ifnull(({query}), '')", [fold(name)]).fetchone()[0])


def _named_seats_with_no_player(db: sqlite3.Connection, column: str) -> list[tuple[int, int, str]]:
    seats = db.execute(
        f"""SELECT match, seat, {column}, seats.box, instr(classroom, '"team":true')
            FROM seats LEFT JOIN matches ON id = match
            WHERE player IS NULL AND {column} != 'P' || seat ORDER BY match, seat"""
    )
    return [
        (match, seat, name)
        for match, seat, name, box, is_a_team in seats.fetchall()
        if fold(name) and is_a_persons_name(name, box, bool(is_a_team))
    ]


def _id_from_seat(db: sqlite3.Connection, match: int, seat: int) -> str:
    """Return an id for whoever first sat there, which is the same in every copy of the store."""
    query = "SELECT ifnull((SELECT key FROM matches WHERE id = ?), hex(randomblob(8)))"
    [key] = db.execute(query, [match]).fetchone()
    return hashlib.sha256(f"{key} {seat}".encode()).hexdigest()[:12]


def give_seats_players(db: sqlite3.Connection) -> None:
    """Make a player of each name in formats 1 to 3. The spelling that came first is kept."""
    insert = "INSERT INTO players (id, clock, stamp, name, key, born) VALUES (?, 1, 0, ?, ?, ?)"
    for born, (match, seat, name) in enumerate(_named_seats_with_no_player(db, "name")):
        if not (id_ := _player_called(db, name)):
            db.execute(insert, [id_ := _id_from_seat(db, match, seat), name, fold(name), born])
        db.execute("UPDATE seats SET player = ? WHERE match = ? AND seat = ?", [id_, match, seat])


def make_tries_of_marks(db: sqlite3.Connection) -> None:
    """Make a try of each mark in the saved game, which is all that formats 1 to 4 kept."""
    rows: list[tuple[object, ...]] = []
    with suppress(*_BAD_GAME):
        for tally in _saved_game(db)["markbook"]["tallies"]:
            name, lesson = tally["group"], tally["lesson"]
            query = "SELECT player FROM seats WHERE name = ? ORDER BY match DESC"
            [player] = db.execute(f"SELECT ({query})", [name]).fetchone()
            player = player or _player_called(db, name)
            mark = (
                _time_of_lesson(db, lesson),
                player,
                "" if player else name,
                lesson,
                tally["total"],
            )
            for is_right, count in (True, tally["right"]), (False, tally["wrong"]):
                for _ in range(min(count, _MOST_OLD_MARKS - len(rows))):
                    rows.append((tries.new_id(), len(rows) + 1, *mark, is_right))
    with suppress(sqlite3.IntegrityError, sqlite3.ProgrammingError, OverflowError):
        db.executemany("INSERT INTO tries VALUES (?, '', ?, ?, ?, ?, ?, ?, ?, '', '', '')", rows)


def _time_of_lesson(db: sqlite3.Connection, lesson: int | None) -> int:
    """Return when the last match of that lesson began."""
    query = f"""SELECT started FROM matches
                WHERE classroom GLOB ? AND started BETWEEN 0 AND {tries.LATEST_TIME}
                ORDER BY id DESC LIMIT 1"""
    found = db.execute(query, [f'*"lesson":{json.dumps(lesson)}[,}}]*']).fetchone()
    return int(found[0] if found else time.time())


def absorb_the_spare(db: sqlite3.Connection) -> None:
    """Move the match's heading into the saved game, from the spare copy of formats 2 to 7."""
    [spare] = db.execute("SELECT (SELECT game FROM spare)").fetchone()
    with suppress(*_BAD_GAME):  # The game can do without it.
        text, heading, checksum = zlib.decompress(spare).split(b"\n")
        more = {"heading": json.loads(heading), "turns_checksum": int(checksum)}
        _save_game(db, json.loads(text) | more)
    db.execute("DROP TABLE spare")


def keep_each_name_once(db: sqlite3.Connection) -> None:
    """Take the names out of the seats, the tries and the marks, where formats 1 to 8 had them."""
    _give_the_rest_players(db)
    _mark_the_classes(db)
    _merge_second_players(db)
    _label_the_seats(db)
    with suppress(*_BAD_GAME):
        _sum_up_the_marks(db)
    outbox.refill(db)


def _give_the_rest_players(db: sqlite3.Connection) -> None:
    """Make players of the names that played while the roster was full."""

    def id_for(name: str, if_new: str) -> str:
        if not (id_ := _player_called(db, name)):
            insert = "INSERT INTO players (id, version, name, key) VALUES (?, 1, ?, ?)"
            db.execute(insert, [id_ := if_new, name, fold(name)])
        return id_

    for match, seat, name in _named_seats_with_no_player(db, "label"):
        update = "UPDATE seats SET player = ? WHERE match = ? AND seat = ?"
        db.execute(update, [id_for(name, _id_from_seat(db, match, seat)), match, seat])
    boxes = {box for (box,) in db.execute("SELECT DISTINCT box FROM seats")}
    for name, box in db.execute(
        "SELECT DISTINCT label, box FROM tries WHERE player = ''"
    ).fetchall():
        if all(is_a_persons_name(name, each, is_a_team=True) for each in {box, *boxes}):
            update = "UPDATE tries SET player = ?, label = '' WHERE player = '' AND label = ?"
            db.execute(update, [id_for(name, outbox.new_id()), name])


def _mark_the_classes(db: sqlite3.Connection) -> None:
    """Take a group for a class if any of it has played in class mode, or been put in a lesson.

    On a box that is used for teaching, a group that is yet to play at all is one too.
    """
    have_played = db.execute(
        """SELECT player FROM seats JOIN matches ON id = match WHERE classroom IS NOT NULL
           UNION SELECT player FROM tries"""
    )
    lessons = " ".join(doc for (doc,) in db.execute("SELECT doc FROM lessons"))
    taught = {id_ for (id_,) in have_played} | set(re.findall('"([0-9a-f]{12})"', lessons))
    groups = dict(db.execute("SELECT id, in_group FROM players WHERE in_group != ''"))
    classes = {fold(groups[id_]) for id_ in taught if id_ in groups}
    if taught or _is_in_class_mode(db):
        seated = {id_ for (id_,) in db.execute("SELECT DISTINCT player FROM seats")}
        have_been_seated = {fold(groups[id_]) for id_ in seated if id_ in groups}
        classes |= set(map(fold, groups.values())) - have_been_seated
    db.executemany(
        "UPDATE players SET is_pupil = 1, version = version + 1 WHERE id = ?",
        [(id_,) for id_, group in groups.items() if fold(group) in classes],
    )


def _is_in_class_mode(db: sqlite3.Connection) -> bool:
    with suppress(*_BAD_GAME):
        return bool(_saved_game(db)["options"]["mode"] == "class")
    return False


def _merge_second_players(db: sqlite3.Connection) -> None:
    """Merge each guest like "Muhammad Hu (Year 3)", whom all-play or a rescue made of a seat."""
    seat_names = {}
    for id_, name, group in db.execute(
        "SELECT id, name, in_group FROM players WHERE in_group != ''"
    ):
        ending = f" ({group[:8]})"
        seat_names[fold(name[: 20 - len(ending)] + ending)] = id_
    db.executemany(
        """UPDATE players SET (name, key, merged_into, version) = ('', '', ?, version + 1)
           WHERE key = ? AND in_group = '' AND NOT listed""",
        [(id_, key) for key, id_ in seat_names.items()],
    )


def _label_the_seats(db: sqlite3.Connection) -> None:
    """Write the table afresh, since SQLite can leave an old value in a page that it updates."""
    seats = [list(row) for row in db.execute("SELECT * FROM seats ORDER BY match, seat")]
    at_box, so_far = Counter((row[0], row[6]) for row in seats), Counter[tuple[int, str]]()
    for row in seats:
        match, seat, box, player = row[0], row[1], row[6], row[13]
        so_far[match, box] += 1
        if player:
            row[2] = seat_at_box(box, so_far[match, box] if box else seat, at_box[match, box])
    db.execute("DELETE FROM seats")
    db.executemany(f"INSERT INTO seats VALUES ({', '.join('?' * 15)})", seats)


def _sum_up_the_marks(db: sqlite3.Connection) -> None:
    text, checksum = db.execute("SELECT CAST(game AS BLOB), checksum FROM state").fetchone()
    if checksum not in (None, zlib.crc32(text)):
        return  # A new checksum would hide the damage.
    game = json.loads(text)
    book, outcome = game["markbook"], game.pop("outcome", None)
    lesson = game["options"].get("lesson") or book.get("unshared")
    lessons = {lesson} if game["options"].get("lesson") else {lesson, None}
    marks = [tally for tally in book["tallies"] if tally["lesson"] in lessons]
    tallies: dict[tuple[int, str], Counter[str]] = {}
    for mark in marks:
        counts = tallies.setdefault((mark["total"], mark.get("operation", SUM)), Counter())
        counts.update(right=mark["right"], wrong=mark["wrong"])
    names = dict.fromkeys(mark["group"] for mark in marks)
    game["finished_fixture"] = outcome["key"] if outcome else ""
    game["markbook"] = {key: book[key] for key in ("bests", "games") if key in book} | {
        "tallies": [{"total": t, "operation": o, **counts} for (t, o), counts in tallies.items()],
        "lesson": lesson,
        "players": [_player_called(db, name) for name in names][:2],
    }
    _save_game(db, game)
