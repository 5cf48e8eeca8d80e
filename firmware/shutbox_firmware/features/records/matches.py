"""Lists past matches, and makes the short lists that other pages show."""

import sqlite3
from typing import Any

from shutbox.play.players import Person
from shutbox.wording.rule_labels import label_of
from shutbox.wording.words import Words
from shutbox_firmware.store import periods, players, rule_sets
from shutbox_firmware.store.history import read_match_by_id, throws_from
from shutbox_firmware.store.rule_sets import RuleSet

Json = dict[str, Any]
HAS_A_NAME = "name != 'P' || seat AND rival IS NULL"
_PAGE = 20


def _rows(db: sqlite3.Connection, query: str, *values: object) -> list[Json]:
    """Return a query's rows, fetched at once, since a loop over a cursor starves the game loop."""
    cursor = db.execute(query, values)
    keys = [column[0] for column in cursor.description]
    return [dict(zip(keys, row, strict=True)) for row in cursor.fetchall()]


def known_as(db: sqlite3.Connection, player: str | None, name: str) -> Person:
    """Return who a seat was. One that is not on the roster has its own name, and an empty id."""
    if not player:
        return Person("", name)
    return players.by_id(db, player) or Person("", "" if players.is_erased(db, player) else name)


def tonights_best(db: sqlite3.Connection, rule_set: RuleSet) -> list[Json]:
    rows = _rows(
        db,
        """SELECT player, name, min(best) AS score FROM matches JOIN seats ON match = id
           WHERE rule_set = (SELECT id FROM rule_sets WHERE key = ?) AND evening = ?
               AND NOT struck AND turns
           GROUP BY coalesce(player, name) ORDER BY score, min(match), name LIMIT 3""",
        rule_set.key,
        periods.tonight(db),
    )
    for row in rows:
        who = known_as(db, row["player"], row["name"])
        row |= {"player": who.id or None, "name": who.name, "group": who.group}
        row["in_full"] = players.names_in_full(db, [who])[who.id]
    return rows


def every_name(db: sqlite3.Connection) -> list[str]:
    return [row["name"] for row in _rows(db, f"SELECT DISTINCT name FROM seats WHERE {HAS_A_NAME}")]


def matches(db: sqlite3.Connection, before: int | None, say: Words, period: str = "all") -> Json:
    """Return one page of past matches, with the newest first."""
    first, last = periods.evenings_in(db, period)
    # Naming every rule set lets SQLite use its index for the day.
    within = f"rule_set IN (SELECT id FROM rule_sets) AND evening BETWEEN {first} AND {last}"
    rows = _rows(
        db,
        f"""SELECT id, started, evening, struck FROM matches
            WHERE id < ? AND {"1" if period == "all" else within} ORDER BY id DESC LIMIT ?""",
        before or 1 << 62,
        _PAGE + 1,
    )
    for row in rows:
        match = read_match_by_id(db, row["id"])
        row["evening"] = periods.name_of(row["evening"])
        row["label"] = label_of(*rule_sets.of_match(match), say)
        row["turns"] = len(match.turns)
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
    """Return a match's finished turns. A page must not tell of dice that are still tumbling."""
    standings = read_match_by_id(db, match).standings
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
