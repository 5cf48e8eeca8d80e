"""Adds up the history. Struck-out matches and turns that took the best-move hint are left out."""

import sqlite3
from contextlib import suppress
from typing import Any, NamedTuple

from shutbox.play.classroom import Classroom
from shutbox.rules import Rules
from shutbox_firmware import codec
from shutbox_firmware.store import periods, players, rule_sets
from shutbox_firmware.store.rule_sets import RuleSet


class Scope(NamedTuple):
    """A scope says which of the history a page is asking about."""

    box: str | None  # It is None for the whole room, and empty for this box.
    period: str = "all"
    player: str = ""  # This is an id. With none, it is about everybody.


class Line(NamedTuple):
    """These are one id's sums. Seats with no player go by their label, unless that is like P1."""

    player: str
    label: str
    turns: int
    points: float
    best: int | None
    shut: int
    wins: int
    cost: float | None


class Record(NamedTuple):
    """This is a player's record against another player's id, or against a level of the box."""

    against: str
    matches: int
    won: int
    lost: int


class Turn(NamedTuple):
    evening: int
    seconds: int
    match: int
    round: int
    score: int


def _rows(db: sqlite3.Connection, scope: Scope, query: str, key: str = "") -> list[Any]:
    """Run a query, in which {matches} and {seats} stand for those in the scope."""
    first, last = periods.evenings_in(db, scope.period)
    within = "evening BETWEEN :first AND :last AND (:box IS NULL OR matches.box = :box)"
    # In all-play, a seat has turns only in its own box's part of the match, so it counts once.
    counts = f"{within} AND NOT struck AND turns > 0"
    seats = f"matches CROSS JOIN seats ON match = id WHERE {counts}"
    if scope.player:
        ids = ", ".join(f"'{id_}'" for id_ in players.with_old_ids(db, [scope.player]))
        seats = f"seats CROSS JOIN matches ON id = match WHERE player IN ({ids}) AND {counts}"
    if key:
        seats += " AND rule_set = (SELECT id FROM rule_sets WHERE key = :key)"
    values = {"first": first, "last": last, "box": scope.box, "key": key}
    return db.execute(
        query.format(matches=f"matches WHERE {within}", seats=seats), values
    ).fetchall()


def stored_rule_sets(db: sqlite3.Connection) -> dict[int, RuleSet]:
    numbers = [number for (number,) in db.execute("SELECT id FROM rule_sets")]
    return {number: found for number in numbers if (found := rule_sets.read(db, number))}


def rule_set_of(key: str) -> RuleSet | None:
    """Return the rule set with that key, or None if this box does not know one of its rules."""
    with suppress(ValueError):
        parts: dict[str, Any] = {}
        for name, _, word in (part.partition("=") for part in key.split()):
            is_a_word = not (word.isdecimal() or word in ("true", "false"))
            parts[name] = word if is_a_word else codec.parse(word)
        classroom = None
        if "class" in parts:
            lesson = 1 if parts.pop("shared_dice", False) else None
            about = {"level": parts.pop("class"), "team": False, "lesson": lesson}
            classroom = codec.build(Classroom, about)
        head_start = bool(parts.pop("head_start", False))
        rule_set = RuleSet(codec.build(Rules, parts), classroom, head_start)
        return rule_set if rule_set.key == key else None
    return None


def played(db: sqlite3.Connection, scope: Scope) -> dict[str, int]:
    """Return each rule set's key with its count of struck-out matches, the most played first."""
    source = "{seats}" if scope.player else "{matches}"
    query = f"""SELECT rule_set, sum(struck != 0) FROM {source}
                GROUP BY rule_set ORDER BY sum(struck = 0) DESC, rule_set"""
    stored = stored_rule_sets(db)
    return {stored[number].key: struck for number, struck in _rows(db, scope, query)}


def evenings(db: sqlite3.Connection, scope: Scope) -> list[int]:
    """Return the evenings with a finished turn. Naming every rule set lets SQLite use its index."""
    query = """SELECT evening FROM (SELECT DISTINCT evening FROM matches) AS played WHERE EXISTS (
                   SELECT 1 FROM matches CROSS JOIN turns ON match = id
                   WHERE rule_set IN (SELECT id FROM rule_sets) AND evening = played.evening
                       AND score IS NOT NULL AND (:box IS NULL OR box = :box))"""
    return [evening for (evening,) in _rows(db, scope, query)]


def dice(db: sqlite3.Connection, scope: Scope) -> list[tuple[int, int, int]]:
    """Return each pair of faces with its count. The lower is 0 if only one die was thrown."""
    query = """SELECT low, high, sum(times)
               FROM (SELECT evening, low, high, '' AS box, times FROM dice
                     UNION ALL SELECT * FROM dice_of_copies)
               WHERE evening BETWEEN :first AND :last AND (:box IS NULL OR box = :box)
               GROUP BY low, high"""
    return _rows(db, scope, query)


def lines(db: sqlite3.Connection, scope: Scope, key: str) -> list[Line]:
    query = """SELECT ifnull(player, ''), iif(player IS NULL AND label != 'P' || seat, label, ''),
                      sum(turns), total(points), min(best), sum(shut), sum(won), sum(cost)
               FROM {seats} GROUP BY 1, 2"""
    return [Line(*row) for row in _rows(db, scope, query, key)]


def rivals(db: sqlite3.Connection, scope: Scope) -> list[Record]:
    """Return the player's record against each other, in finished matches of any rules."""
    query = """SELECT other.player, count(*), sum(own.won = 1), sum(other.won = 1)
               FROM (SELECT match, won FROM {seats} AND winner IS NOT NULL) AS own
                   CROSS JOIN seats AS other USING (match)
               WHERE +other.player IS NOT NULL GROUP BY +other.player"""
    return [Record(*row) for row in _rows(db, scope, query)]


def levels(db: sqlite3.Connection, scope: Scope) -> list[Record]:
    """Return the player's record against each level of the box. A hinted win does not count."""
    query = """
        SELECT box.rival, count(*),
               sum(winner = own.seat AND NOT EXISTS (
                   SELECT 1 FROM turns WHERE match = own.match AND seat = own.seat AND coached)),
               sum(winner = box.seat)
        FROM (SELECT match, seat, winner FROM {seats} AND winner IS NOT NULL) AS own
            CROSS JOIN seats AS box USING (match)
        WHERE box.rival IS NOT NULL GROUP BY box.rival"""
    return [Record(*row) for row in _rows(db, scope, query)]


def turns(db: sqlite3.Connection, scope: Scope, key: str) -> list[Turn]:
    """Return the player's turns in the order of play, wherever they were played."""
    query = """SELECT evening, seconds, match, round, score
               FROM (SELECT match, seat, evening, seconds FROM {seats})
                   CROSS JOIN turns USING (match, seat)
               WHERE NOT (coached OR elsewhere) AND score IS NOT NULL"""
    order_of = periods.order_of_play(db)
    found = [Turn(*row) for row in _rows(db, scope, query, key)]
    return sorted(found, key=lambda turn: (order_of(turn.evening), turn))
