"""Questions about the history. Each is answered from sums that were made as it was saved."""

import math
import sqlite3
import time
from dataclasses import asdict
from datetime import date
from typing import Any

from shutbox.odds import coach_for
from shutbox.play import fairness
from shutbox.rules import Rules
from shutbox.wording.rules import DAMAGED_MATCH, leaderboard_title
from shutbox.wording.words import Words
from shutbox_firmware.store import rule_sets
from shutbox_firmware.store.history import DAMAGED, Damaged, day_of, read_match, throws_from
from shutbox_firmware.store.rule_sets import RuleSet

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
    """Fetched at once, since a long loop over a cursor keeps the game loop from running."""
    cursor = db.execute(query, values)
    keys = [column[0] for column in cursor.description]
    return [dict(zip(keys, map(_sendable, row), strict=True)) for row in cursor.fetchall()]


def _sendable(cell: object) -> object:
    """SQLite lets any cell hold anything, and JSON has no place for some of it."""
    return DAMAGED if type(cell) is bytes or cell in (math.inf, -math.inf) else cell


def overview(db: sqlite3.Connection, period: str, number: int | None, say: Words) -> Json:
    """Of the rule set with that number, or else that of the latest match."""
    numbers = [number for (number,) in db.execute("SELECT id FROM rule_sets")]
    sets = {number: found for number in numbers if (found := rule_sets.read(db, number))}
    titles = {number: leaderboard_title(*rule_set, say) for number, rule_set in sets.items()}
    [latest] = db.execute("SELECT (SELECT rule_set FROM matches ORDER BY id DESC)").fetchone()
    order = sorted(sets, key=lambda number: (number != latest, titles[number]))
    chosen = number if number in sets else next(iter(order), None)
    board: Json = {"players": [], "turns": 0, "shut": 0}
    if chosen is not None:
        board = _leaderboard(db, period, chosen, sets[chosen].rules)
    return {
        "rule_sets": [{"id": number, "title": titles[number]} for number in order],
        "rule_set": chosen,
        "turns_to_rank": _TURNS_TO_RANK[period],
        **board,
        "dice": _dice(db, period),
    }


def _leaderboard(db: sqlite3.Connection, period: str, number: int, rules: Rules) -> Json:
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
        number,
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


def tonights_best(db: sqlite3.Connection, rule_set: RuleSet) -> list[Json]:
    return _rows(
        db,
        """SELECT name, min(best) AS score FROM matches JOIN seats ON match = id
           WHERE rule_set = (SELECT id FROM rule_sets WHERE key = ?) AND day BETWEEN ? AND ?
               AND NOT struck AND turns
           GROUP BY name ORDER BY score, min(match) LIMIT 3""",
        rule_set.key,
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


def matches(db: sqlite3.Connection, before: int | None, say: Words) -> Json:
    """One page, newest first."""
    rows = _rows(
        db,
        "SELECT id, key, started, struck FROM matches WHERE id < ? ORDER BY id DESC LIMIT ?",
        before or 1 << 62,
        _PAGE + 1,
    )
    for row in rows:
        try:
            match = read_match(db, row.pop("key"))
        except Damaged:  # one damaged match must not hide the rest
            row |= {"players": [], "title": say(DAMAGED_MATCH)}
            continue
        row["title"] = leaderboard_title(match.rules, match.classroom, say)
        row["players"] = [
            {
                "name": player.name,
                "total": str(player.total),
                "won": player.seat in match.standings.winners,
            }
            for player in match.standings.players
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
