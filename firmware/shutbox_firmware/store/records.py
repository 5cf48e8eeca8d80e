"""Questions about the history. Each is answered from sums that were made as it was saved."""

import math
import sqlite3
import time
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from typing import Any

from shutbox.odds import coach_for
from shutbox.play import fairness
from shutbox.rules import Rules
from shutbox_firmware.store.history import (
    DAMAGED,
    Damaged,
    day_of,
    read_match,
    rules_from,
    throws_from,
)

Json = dict[str, Any]
PERIODS = ("tonight", "month", "all")
_PAGE = 20
_BOARD = 30
_TURNS_TO_RANK = {"tonight": 3, "month": 6, "all": 12}
_NAMED = "name != 'P' || seat"
_COUNTS_ARE_SOUND = """turns BETWEEN 1 AND 1e6 AND points BETWEEN 0 AND 1e19
    AND shut BETWEEN 0 AND turns AND won BETWEEN 0 AND 1"""


def _days(period: str) -> tuple[int, int]:
    today = day_of(time.time())
    first = date.fromordinal(today).replace(day=1).toordinal()
    return {"tonight": (today, today), "month": (first, today), "all": (0, 1 << 30)}[period]


def _rows(db: sqlite3.Connection, query: str, *values: object) -> list[Json]:
    cursor = db.execute(query, values)
    keys = [column[0] for column in cursor.description]
    return [dict(zip(keys, map(_sendable, row), strict=True)) for row in cursor]


def _sendable(cell: object) -> object:
    """SQLite lets any cell hold anything, and JSON has no place for some of it."""
    return DAMAGED if type(cell) is bytes or cell in (math.inf, -math.inf) else cell


def overview(db: sqlite3.Connection, period: str, rule_set: int | None) -> Json:
    """With no rule set named, that of the latest match."""
    sets = _rows(
        db,
        """SELECT id, title, rules FROM rule_sets
           ORDER BY id = (SELECT rule_set FROM matches ORDER BY id DESC) DESC, title""",
    )
    sets = [row | {"rules": rules} for row in sets if (rules := _rules_of(db, row))]
    chosen = next((row for row in sets if row["id"] == rule_set), sets[0] if sets else None)
    return {
        "rule_sets": [{"id": row["id"], "title": row["title"]} for row in sets],
        "rule_set": chosen and chosen["id"],
        "turns_to_rank": _TURNS_TO_RANK[period],
        **(_leaderboard(db, period, chosen) if chosen else {"players": [], "turns": 0, "shut": 0}),
        "dice": _dice(db, period),
    }


def _rules_of(db: sqlite3.Connection, rule_set: Json) -> Rules | None:
    """Each of its matches has a copy too."""
    with suppress(ValueError):
        return rules_from(rule_set["rules"])
    for (text,) in db.execute("SELECT rules FROM matches WHERE rule_set = ?", [rule_set["id"]]):
        with suppress(ValueError):
            return rules_from(text)
    return None


def _leaderboard(db: sqlite3.Connection, period: str, rule_set: Json) -> Json:
    rules = rule_set["rules"]
    odds = coach_for(rules).odds(rules.lids)
    # Seats with no name are many people, so they share one line, which is not ranked.
    players = _rows(
        db,
        f"""SELECT iif({_NAMED}, name, '') AS name, sum(turns) AS turns, min(best) AS best,
                   total(points) / sum(turns) AS average, sum(shut) AS shut, sum(won) AS wins,
                   sum(cost) / sum(turns) AS cost
            FROM matches JOIN seats ON match = id
            WHERE rule_set = ? AND day BETWEEN ? AND ? AND NOT struck AND {_COUNTS_ARE_SOUND}
            GROUP BY 1""",
        rule_set["id"],
        *_days(period),
    )
    players = [player for player in players if type(player["average"]) is float]
    for player in players:
        player["ranked"] = bool(player["name"]) and player["turns"] >= _TURNS_TO_RANK[period]
        cost = player["cost"]
        known = type(cost) is float
        player["luck"] = odds.expected_score + cost - player["average"] if known else None
    players.sort(key=lambda p: (not p["ranked"], not p["name"], p["average"], -p["turns"]))
    return {
        "players": players[:_BOARD],
        "more_players": max(0, len(players) - _BOARD),
        "turns": sum(player["turns"] for player in players),
        "shut": sum(player["shut"] for player in players),
        "expected_score": float(odds.expected_score),
        "shut_chance": float(odds.shut_chance),
    }


def _dice(db: sqlite3.Connection, period: str) -> Json:
    faces, totals = [0] * 7, [0] * 13
    query = """SELECT low, high, sum(times) FROM dice
               WHERE day BETWEEN ? AND ? AND times BETWEEN 0 AND 1e9
                   AND low IN (0, 1, 2, 3, 4, 5, 6) AND high IN (1, 2, 3, 4, 5, 6)
               GROUP BY low, high"""
    for low, high, times in db.execute(query, _days(period)):
        faces[low] += times
        faces[high] += times
        totals[low + high] += times if low else 0
    return {
        "faces": asdict(fairness.fit(faces[1:], fairness.FACE_WAYS)),
        "totals": asdict(fairness.fit(totals[2:], fairness.TOTAL_WAYS)),
    }


def tonights_best(db: sqlite3.Connection, title: str) -> list[Json]:
    return _rows(
        db,
        """SELECT name, min(best) AS score FROM matches JOIN seats ON match = id
           WHERE rule_set = (SELECT id FROM rule_sets WHERE title = ?) AND day BETWEEN ? AND ?
               AND NOT struck AND turns
           GROUP BY name ORDER BY score, min(match) LIMIT 3""",
        title,
        *_days("tonight"),
    )


def regulars(db: sqlite3.Connection) -> list[str]:
    """Who has played most in the last 500 matches."""
    query = f"""SELECT name FROM seats
                WHERE match > (SELECT max(id) FROM matches) - 500 AND {_NAMED}
                GROUP BY name ORDER BY count(*) DESC, max(match) DESC LIMIT 16"""
    return [row["name"] for row in _rows(db, query)]


def every_name(db: sqlite3.Connection) -> list[str]:
    return [row["name"] for row in _rows(db, f"SELECT DISTINCT name FROM seats WHERE {_NAMED}")]


def matches(db: sqlite3.Connection, before: int | None) -> Json:
    """One page, newest first."""
    rows = _rows(
        db,
        """SELECT matches.id, key, started, title, struck FROM matches
           JOIN rule_sets ON rule_sets.id = rule_set WHERE matches.id < ?
           ORDER BY matches.id DESC LIMIT ?""",
        before or 1 << 62,
        _PAGE + 1,
    )
    for row in rows:
        try:
            standings = read_match(db, row.pop("key")).standings
        except Damaged:  # one damaged match must not hide the rest
            row |= {"players": [], "title": "This match's record is damaged"}
            continue
        row["players"] = [
            {
                "name": player.name,
                "total": str(player.total),
                "won": player.seat in standings.winners,
            }
            for player in standings.players
        ]
    return {"matches": rows[:_PAGE], "more": len(rows) > _PAGE}


def turns_of(db: sqlite3.Connection, match: int) -> list[Json]:
    """Only finished turns: a page must not tell of dice that are still tumbling."""
    if not (row := db.execute("SELECT key FROM matches WHERE id = ?", [match]).fetchone()):
        raise ValueError(f"there is no match {match}")
    standings = read_match(db, row[0]).standings
    turns = _rows(
        db,
        """SELECT round, name, throws, score, coached, given_up, turns.cost
           FROM turns JOIN seats USING (match, seat) WHERE match = ? AND score IS NOT NULL
           ORDER BY round, seat""",
        match,
    )
    for turn in turns:
        turn["throws"] = [(throw.dice, throw.move) for throw in throws_from(turn["throws"])]
        turn["playoff"] = standings.is_playoff(turn["round"])
    return turns
