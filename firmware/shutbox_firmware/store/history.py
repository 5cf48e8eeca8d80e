"""Writes matches to the history, and reads them back."""

import json
import sqlite3
from collections import Counter
from dataclasses import replace
from operator import index

from shutbox.moves import checked_dice, score
from shutbox.odds import coach_for, cost_of
from shutbox.play.match import Match, Place
from shutbox.play.standings import Seat
from shutbox.play.turn import Throw, Turn
from shutbox.rules import Rules
from shutbox_firmware import codec
from shutbox_firmware.store import players, rule_sets
from shutbox_firmware.store.corruption import Corrupt, decoding
from shutbox_firmware.store.dates import Moment

_SEAT_COLUMNS = ("name", "joined", "start", "left", "box", "rival")


class NoSuchMatch(ValueError):
    pass


def write_match(
    db: sqlite3.Connection, match: Match, started: Moment, unfinished: list[Turn]
) -> None:
    """Bring the history up to date with the match. Only what was taken back is removed."""
    saved = _turns_saved_of(db, match)
    number, evening = _write_heading(db, match, started)
    if not match.link:
        saved -= _remove_what_was_taken_back(db, number, evening, match)
    for turns, finished in (unfinished, False), (match.turns, True):
        for turn in turns:
            if (turn.round, turn.seat) not in saved:
                _write_turn(db, number, match.rules, turn, finished)
                if finished and not match.has_shared_dice:
                    _count_dice(db, evening, turn.throws)
    db.execute("DELETE FROM seats WHERE match = ? AND seat > ?", [number, len(match.seats)])
    coached = {turn.seat for turn in match.turns if turn.coached}
    # Beating only the box is no win on a leaderboard.
    winners = set(match.standings.winners if len(match.people) > 1 else ()) - coached
    db.executemany(
        """REPLACE INTO seats
           SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?8, count(*), coalesce(sum(score), 0), min(score),
                  coalesce(sum(score = 0), 0), sum(cost), ?7, ?10, ?11
           FROM turns
           WHERE match = ?1 AND seat = ?2 AND score IS NOT NULL AND NOT coached AND ?9""",
        [
            (
                number,
                n,
                seat.name,
                seat.joined,
                seat.start,
                seat.left,
                n in winners,
                seat.box,
                match.is_here(n) and not seat.rival,
                _namesake_at(db, seat, match) or player_at(db, seat, match.is_one_team),
                seat.rival,
            )
            for n, seat in enumerate(match.seats, 1)
        ],
    )


def _namesake_at(db: sqlite3.Connection, seat: Seat, match: Match) -> str | None:
    """Find the player at another box's seat by name. Of two Avas, it is the classmate."""
    if seat.player or not (match.link and seat.box != match.link.here):
        return None
    name, _, group = seat.name.removesuffix(")").partition(" (")
    if group and players.called(db, seat.name):
        return None  # The brackets are part of their name.
    found = [person for person in players.called(db, name) if person.group.startswith(group)]
    if len(found) > 1:
        here = players.by_ids(db, (each.player for each in match.seats if each.player)).values()
        found = [person for person in found if person.group in {p.group for p in here if p}]
    return found[0].id if len(found) == 1 else None


def player_at(db: sqlite3.Connection, seat: Seat, is_a_team: bool) -> str | None:
    """Return the id of the seat's player, who is added to the roster if they are new."""
    if seat.player and (person := players.by_id(db, seat.player)):
        return person.id
    if seat.player:  # A fixture can arrive before its players do.
        return None if players.is_erased(db, seat.player) else seat.player
    is_a_person = players.is_a_persons_name(seat.name, seat.box, is_a_team)
    return players.id_for(db, seat.name) if is_a_person else None


def _turns_saved_of(db: sqlite3.Connection, match: Match) -> set[tuple[int, int]]:
    """Return the round and seat of each finished turn that is saved under the match's key.

    An all-play match has its key from another box, which may give one that has been used. Then
    the older match gets a new key, so that this one is not written over it.
    """
    rows = db.execute(
        "SELECT round, seat, score FROM turns JOIN matches ON id = match WHERE key = ?", [match.key]
    ).fetchall()
    finished = {(round_, seat) for round_, seat, points in rows if points is not None}
    has_lost_some = not finished <= {(turn.round, turn.seat) for turn in match.turns}
    if match.link and rows and (match.link.gathering or has_lost_some):
        db.execute("UPDATE matches SET key = key || '/' || id WHERE key = ?", [match.key])
        return set()
    return finished


def _remove_what_was_taken_back(
    db: sqlite3.Connection, number: int, evening: int, match: Match
) -> set[tuple[int, int]]:
    """Remove the turns that were taken back, and return the round and seat of each.

    Whole turns are compared, since one may have been taken back and played again between saves.
    """
    standing = {(turn.round, turn.seat): turn for turn in match.turns}
    could_be_undone = db.execute(
        """SELECT round, seat, throws, given_up FROM turns
           WHERE match = ? AND score IS NOT NULL AND (given_up OR ?)""",
        [number, match.rules.dice == "real"],
    ).fetchall()
    removed = set()
    for round_, seat, throws, given_up in could_be_undone:
        turn = standing.get((round_, seat))
        if not turn or (_text_of(turn), turn.given_up) != (throws, given_up):
            removed.add((round_, seat))
            if not match.has_shared_dice:
                _uncount_dice(db, evening, throws)
    delete = "DELETE FROM turns WHERE match = ? AND round = ? AND seat = ?"
    db.executemany(delete, [(number, *place) for place in removed])
    # The next turn may have been begun. The one that is under way now is written afresh.
    db.executemany(
        "DELETE FROM turns WHERE match = ? AND seat = ? AND score IS NULL",
        [(number, player.seat) for player in match.standings.players if not player.left],
    )
    return removed


def _write_heading(db: sqlite3.Connection, match: Match, started: Moment) -> tuple[int, int]:
    rule_set = rule_sets.number_of(db, rule_sets.of_match(match))
    rules = codec.dumps(match.rules)
    classroom = codec.dumps(match.classroom) if match.classroom else None
    link = codec.dumps(match.link) if match.link else None
    winner = next(iter(match.standings.winners), None)
    db.execute(
        """INSERT INTO matches (id, key, seconds, evening, rule_set, rules, classroom, link, winner)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (key) DO UPDATE SET (rules, classroom, link, winner) =
               (excluded.rules, excluded.classroom, excluded.link, excluded.winner)""",
        [
            _unused_id(db),
            match.key,
            started.seconds,
            started.evening,
            rule_set,
            rules,
            classroom,
            link,
            winner,
        ],
    )
    query = "SELECT id, evening FROM matches WHERE key = ?"
    number, evening = db.execute(query, [match.key]).fetchone()
    return number, evening


def _unused_id(db: sqlite3.Connection) -> int:
    """Return an id that no match has had, so that a new one inherits no lost match's turns."""
    places = (
        ("id", "matches"),
        ("match", "turns"),
        ("match", "seats"),
        ("highest", "erased_matches"),
    )
    queries = (f"SELECT max({id_}) FROM {table}" for id_, table in places)
    return 1 + max(int(db.execute(query).fetchone()[0] or 0) for query in queries)


def _write_turn(
    db: sqlite3.Connection, match: int, rules: Rules, turn: Turn, finished: bool
) -> None:
    points = score(turn.open, rules) if finished else None
    cost = cost_of(turn, coach_for(rules)) if finished and rules.dice == "box" else None
    db.execute(
        "REPLACE INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            *(match, turn.round, turn.seat, _text_of(turn), points, turn.coached, turn.given_up),
            None if cost is None else float(cost),
        ],
    )


def _text_of(turn: Turn) -> str:
    return codec.dumps([(throw.dice, throw.move) for throw in turn.throws])


def _pairs(throws: tuple[Throw, ...]) -> Counter[tuple[int, ...]]:
    return Counter((0, *sorted(throw.dice))[-2:] for throw in throws if throw.dice)


def _count_dice(db: sqlite3.Connection, evening: int, throws: tuple[Throw, ...]) -> None:
    db.executemany(
        """INSERT INTO dice VALUES (?, ?, ?, ?)
           ON CONFLICT (low, high, evening) DO UPDATE SET times = times + excluded.times""",
        [(evening, *pair, times) for pair, times in _pairs(throws).items()],
    )


def _uncount_dice(db: sqlite3.Connection, evening: int, throws: str) -> None:
    db.executemany(
        "UPDATE dice SET times = max(0, times - ?) WHERE evening = ? AND low = ? AND high = ?",
        [(times, evening, *pair) for pair, times in _pairs(throws_from(throws)).items()],
    )


def move_match(db: sqlite3.Connection, number: int, started: Moment) -> None:
    """Give a match another time, and move its throws to that evening's count of dice."""
    [old_evening] = db.execute("SELECT evening FROM matches WHERE id = ?", [number]).fetchone()
    evening = started.evening
    update = "UPDATE matches SET seconds = ?, evening = ? WHERE id = ?"
    db.execute(update, [started.seconds, evening, number])
    if evening == old_evening or read_heading(db, number).has_shared_dice:
        return
    query = "SELECT throws FROM turns WHERE match = ? AND score IS NOT NULL"
    for (throws,) in db.execute(query, [number]).fetchall():
        _uncount_dice(db, old_evening, throws)
        _count_dice(db, evening, throws_from(throws))


def was_played(db: sqlite3.Connection, key: str) -> bool:
    query = "SELECT 1 FROM turns JOIN matches ON id = match WHERE key = ?"
    return bool(db.execute(query, [key]).fetchone())


def read_match(db: sqlite3.Connection, key: str) -> Match:
    """Return the match with its finished turns. It can raise NoSuchMatch or Corrupt."""
    if not (row := db.execute("SELECT id FROM matches WHERE key = ?", [key]).fetchone()):
        raise NoSuchMatch(f"there is no match {key!r:.60}")
    return read_match_by_id(db, row[0])


def read_match_by_id(db: sqlite3.Connection, number: int) -> Match:
    match = read_heading(db, number)
    query = """SELECT seat, round, throws, coached, given_up FROM turns
               WHERE match = ? AND score IS NOT NULL ORDER BY round, seat"""
    rows = db.execute(query, [number]).fetchall()
    return replace(match, turns=tuple(_turn(match.rules, *row) for row in rows))


def read_heading(db: sqlite3.Connection, number: int) -> Match:
    """Return the match without its turns."""
    query = """SELECT key, rules, classroom, link,
                      (SELECT max(seat) FROM turns WHERE match = id AND score IS NOT NULL)
               FROM matches WHERE id = ?"""
    if not (heading := db.execute(query, [number]).fetchone()):
        raise NoSuchMatch(f"there is no match {number}")
    key, rules, classroom, link, last_seat_to_play = heading
    rule_set = rule_sets.from_cells(rules, classroom)
    query = f"SELECT {', '.join(_SEAT_COLUMNS)} FROM seats WHERE match = ? ORDER BY seat"
    rows = db.execute(query, [number]).fetchall()
    with decoding("a match"):
        seats = tuple(codec.build(Seat, dict(zip(_SEAT_COLUMNS, row, strict=True))) for row in rows)
        place = codec.loads(Place, link) if link else None
        match = Match(rule_set.rules, seats, (), rule_set.classroom, key, place)
    mentioned = last_seat_to_play or 1, *(place.too_late if place else ())
    if all(seat.left for seat in seats) or not all(1 <= seat <= len(seats) for seat in mentioned):
        raise Corrupt("some of a match's seats are missing")
    return match


def throws_from(text: str) -> tuple[Throw, ...]:
    with decoding("a turn"):
        return tuple(
            Throw(checked_dice(dice) if dice else (), tuple(map(index, move)))
            for dice, move in json.loads(text)
        )


def _turn(rules: Rules, seat: int, round_: int, text: str, coached: int, given_up: int) -> Turn:
    throws = throws_from(text)
    open_lids = rules.opening.difference(*(throw.move for throw in throws))
    return Turn(seat, round_, open_lids, throws, bool(coached), bool(given_up))
