"""Adds up the history. Struck-out matches and turns that took the best-move hint are left out."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from shutbox.play.classroom import Classroom
from shutbox.rules import Rules
from shutbox_firmware import codec
from shutbox_firmware.features.records import sums
from shutbox_firmware.features.records.matches import HAS_A_NAME
from shutbox_firmware.features.records.question import Question, Replies
from shutbox_firmware.features.records.sums import (
    Best,
    Evening,
    Level,
    Line,
    Pair,
    Played,
    Rival,
    Run,
    Sums,
)
from shutbox_firmware.store import periods, players, rule_sets
from shutbox_firmware.store.dates import undated_number
from shutbox_firmware.store.rule_sets import RuleSet

_MOST_RUNS = 300  # This is far more than a plot has, so that several boxes' runs can be merged.
# In all-play, a seat has turns only at its own box. So a room counts it once.
_COUNTS = "NOT struck AND turns > 0"
_IN_THE_PERIOD = "evening BETWEEN :first AND :last"
_Values = dict[str, object]


@dataclass(frozen=True)
class Gathered:
    boxes: list[Sums]  # This box's sums come first.
    unreadable: list[str]  # These boxes sent replies that could not be read.

    @property
    def in_all(self) -> Sums:
        return sums.together(self.boxes)


def gather(db: sqlite3.Connection, question: Question, replies: Replies) -> Gathered:
    found = Gathered([sums_for(db, question)], [])
    for box, text in replies:
        try:
            found.boxes.append(sums.from_text(text, box))
        except ValueError:
            found.unreadable.append(box)
    return found


def reply_to(db: sqlite3.Connection, question: Question, here: str) -> str:
    """Return the sums for another box, to which this box's undated evenings mean nothing."""
    if undated_number(periods.evening_of(question.period) or 0):
        return sums.as_text(Sums(), here)
    found = sums_for(db, question)
    dated = [evening for evening in found.evenings if not undated_number(evening.day)]
    return sums.as_text(found._replace(evenings=dated), here)


def sums_for(db: sqlite3.Connection, question: Question) -> Sums:
    first, last = periods.evenings_in(db, question.period)
    values: _Values = {"first": first, "last": last, "player": None}
    if question.player:
        if not (person := players.by_id(db, question.player)):
            return Sums()
        values["player"] = person.id
    stored = stored_rule_sets(db)
    if not question.rule_set:
        played = _played(db, values, stored)
        if question.player:
            return Sums(played, rivals=_rivals(db, values), levels=_levels(db, values))
        return Sums(played, _evenings(db), _dice(db, values))
    number = next((n for n, each in stored.items() if each.key == question.rule_set), None)
    if number is None:
        return Sums()
    values["rule_set"] = number
    form = _form(db, values, stored[number].rules) if question.player else Sums()
    return form._replace(lines=_lines(db, values))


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


def _seats(values: _Values) -> str:
    """Return SQL for the seats that count, joined to their matches in the quickest order."""
    if values["player"]:
        return f"""seats CROSS JOIN matches ON id = match
                   WHERE player = :player AND {_IN_THE_PERIOD} AND {_COUNTS}"""
    return f"matches CROSS JOIN seats ON match = id WHERE {_IN_THE_PERIOD} AND {_COUNTS}"


def _played(db: sqlite3.Connection, values: _Values, stored: dict[int, RuleSet]) -> list[Played]:
    source = _seats(values) if values["player"] else f"matches WHERE {_IN_THE_PERIOD}"
    query = f"SELECT rule_set, count(*), sum(struck != 0) FROM {source} GROUP BY rule_set"
    rows = db.execute(query, values).fetchall()
    return [Played(stored[number].key, *counts) for number, *counts in rows]


def _evenings(db: sqlite3.Connection) -> list[Evening]:
    """Return the evenings with a finished turn. Naming every rule set lets SQLite use its index."""
    query = """SELECT evening FROM (SELECT DISTINCT evening FROM matches) AS played WHERE EXISTS (
                   SELECT 1 FROM matches CROSS JOIN turns ON match = id
                   WHERE rule_set IN (SELECT id FROM rule_sets) AND evening = played.evening
                       AND score IS NOT NULL)"""
    return [Evening(*row) for row in db.execute(query).fetchall()]


def _dice(db: sqlite3.Connection, values: _Values) -> list[Pair]:
    query = f"SELECT low, high, sum(times) FROM dice WHERE {_IN_THE_PERIOD} GROUP BY low, high"
    return [Pair(*row) for row in db.execute(query, values).fetchall()]


def _lines(db: sqlite3.Connection, values: _Values) -> list[Line]:
    query = f"""
        SELECT coalesce(player, ''), iif({HAS_A_NAME}, name, ''),
               sum(turns), total(points), min(best), sum(shut), sum(won), sum(cost)
        FROM {_seats(values)} AND rule_set = :rule_set
        GROUP BY coalesce(player, iif({HAS_A_NAME}, name, ''))"""
    return [Line(*row) for row in db.execute(query, values).fetchall()]


def _rivals(db: sqlite3.Connection, values: _Values) -> list[Rival]:
    """Return the player's record against each other player, in finished matches of any rules."""
    query = f"""
        SELECT other.player, count(*), sum(own.won = 1), sum(other.won = 1)
        FROM (SELECT match, won FROM {_seats(values)} AND winner IS NOT NULL) AS own
            CROSS JOIN seats AS other USING (match)
        WHERE +other.player != :player GROUP BY +other.player"""
    return [Rival(*row) for row in db.execute(query, values).fetchall()]


def _levels(db: sqlite3.Connection, values: _Values) -> list[Level]:
    """Return the player's record against each level of the box. A hinted win does not count."""
    query = f"""
        SELECT box.rival, count(*),
               sum(winner = own.seat AND NOT EXISTS (
                   SELECT 1 FROM turns WHERE match = own.match AND seat = own.seat AND coached)),
               sum(winner = box.seat)
        FROM (SELECT match, seat, winner FROM {_seats(values)} AND winner IS NOT NULL) AS own
            CROSS JOIN seats AS box USING (match)
        WHERE box.rival IS NOT NULL GROUP BY box.rival"""
    return [Level(*row) for row in db.execute(query, values).fetchall()]


class _Turn(NamedTuple):
    match: int
    round: int
    started: int  # This is a Unix time, or else an undated evening, which is negative.
    score: int


def _form(db: sqlite3.Connection, values: _Values, rules: Rules) -> Sums:
    query = f"""
        SELECT match, round, started, score
        FROM (SELECT match, seat, ifnull(started, evening) AS started
              FROM {_seats(values)} AND rule_set = :rule_set)
            CROSS JOIN turns USING (match, seat)
        WHERE NOT coached AND score IS NOT NULL
        ORDER BY match, round"""
    turns = [_Turn._make(row) for row in db.execute(query, values).fetchall()]
    if not turns:
        return Sums()
    lowest = min(turns, key=lambda turn: turn.score)
    return Sums(
        runs=_runs(turns),
        best_turn=[Best(lowest.started, lowest.score)],
        best_match=_best_match(turns, rules),
    )


def _runs(turns: Sequence[_Turn]) -> list[Run]:
    count = min(len(turns), _MOST_RUNS)
    edges = (len(turns) * number // count for number in range(count + 1))
    return [
        Run(run[0].started, run[-1].started, len(run), sum(turn.score for turn in run))
        for run in (turns[start:end] for start, end in pairwise(edges))
    ]


def _best_match(turns: Sequence[_Turn], rules: Rules) -> list[Best]:
    """Return the lowest total of a whole match, if the rules give every match the same length."""
    if rules.ends != "rounds" or rules.rounds == 1:
        return []
    totals = []
    for (_, started), played in groupby(turns, lambda turn: (turn.match, turn.started)):
        scores = [turn.score for turn in played if turn.round <= rules.rounds]
        if len(scores) == rules.rounds:
            totals.append(Best(started, sum(scores)))
    return [min(totals, key=lambda best: best.score)] if totals else []


def most_played_first(played: Sequence[Played]) -> dict[str, RuleSet]:
    """Return the rule sets that this box can read, by key."""
    matches: Counter[str] = Counter()
    for key, count, struck in played:
        matches[key] += count - struck
    return {key: found for key, _ in matches.most_common() if (found := rule_set_of(key))}
