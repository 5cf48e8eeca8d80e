"""Decides which matches may be compared on one leaderboard.

A rule set's key is made from its rules and never from its name, so a game can be named, renamed or
translated without splitting its leaderboard. A rule at its default is left out of the key, so a
new rule splits none either. The key is part of the stored format.
"""

import sqlite3
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from shutbox.play.classroom import Classroom
from shutbox.play.match import Match
from shutbox.play.resume import differences
from shutbox.rules import CLASSIC, Rules, clamp_lengths, target_of
from shutbox_firmware import codec
from shutbox_firmware.store.corruption import Corrupt, decoding

HAS_A_HEAD_START = "EXISTS (SELECT 1 FROM seats AS s WHERE s.match = matches.id AND s.start < 0)"
# Of "rounds" and "target", the key has only the one that is in use.
_NOT_COMPARED = ("players", "rounds", "target")


class RuleSet(NamedTuple):
    rules: Rules
    classroom: Classroom | None
    head_start: bool = False  # It is True if any seat had one.

    @property
    def key(self) -> str:
        rules = self.rules
        parts = {
            key: value
            for key, value in differences(CLASSIC, rules).items()
            if key not in _NOT_COMPARED
        }
        parts |= (
            {"rounds": rules.rounds} if rules.ends == "rounds" else {"target": target_of(rules)}
        )
        if self.head_start:
            parts["head_start"] = True
        if self.classroom:
            parts["class"] = self.classroom.level
            parts["shared_dice"] = self.classroom.lesson is not None
        return " ".join(f"{key}={str(value).lower()}" for key, value in sorted(parts.items()))


def of_match(match: Match) -> RuleSet:
    return RuleSet(match.rules, match.classroom, match.has_a_head_start)


@lru_cache(maxsize=64)  # Thousands of matches share a few sets of rules.
def from_cells(rules: str, classroom: str | None, head_start: int = 0) -> RuleSet:
    """Return the rule set that these cells of a row of `matches` describe."""
    with decoding("a match's rules"):
        return RuleSet(
            codec.loads(Rules, rules, clamp_lengths),
            codec.loads(Classroom, classroom) if classroom else None,
            bool(head_start),
        )


def read(db: sqlite3.Connection, number: int) -> RuleSet | None:
    """Return the rule set with that number, or None if it has no matches."""
    query = f"SELECT rules, classroom, {HAS_A_HEAD_START} FROM matches WHERE rule_set = ?"
    cells = db.execute(query, [number]).fetchone()
    return from_cells(*cells) if cells else None


def number_of(db: sqlite3.Connection, rule_set: RuleSet) -> int:
    """Return the rule set's number, and add it if it is new."""
    key = rule_set.key
    insert = "INSERT OR IGNORE INTO rule_sets (key, rules) VALUES (?, ?)"
    db.execute(insert, [key, codec.dumps(rule_set.rules)])
    return int(db.execute("SELECT id FROM rule_sets WHERE key = ?", [key]).fetchone()[0])


def rebuild_keys(db: sqlite3.Connection) -> None:
    """Work out each key again from the matches, and merge rule sets that prove to be the same."""
    db.execute("UPDATE rule_sets SET key = 'garbled ' || hex(randomblob(8))")
    numbers: dict[str, int] = {}
    for (number,) in db.execute("SELECT id FROM rule_sets ORDER BY id").fetchall():
        rule_set = None
        with suppress(Corrupt):  # A rescue migrates first, and calls this again after its repairs.
            rule_set = read(db, number)
        if not rule_set:
            continue
        first = numbers.setdefault(rule_set.key, number)
        if first == number:
            db.execute("UPDATE rule_sets SET key = ? WHERE id = ?", [rule_set.key, number])
        else:
            db.execute("UPDATE matches SET rule_set = ? WHERE rule_set = ?", [first, number])
            db.execute("DELETE FROM rule_sets WHERE id = ?", [number])
