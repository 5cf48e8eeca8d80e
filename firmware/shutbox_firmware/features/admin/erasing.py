"""Strikes matches out of the history, and erases names and records from it."""

import sqlite3
from dataclasses import replace

from shutbox_firmware.store.census import Census, census_of
from shutbox_firmware.store.players import LIVE

_ONLY_MET_IN_OTHER_MATCHES = """NOT (listed OR erased) AND id NOT IN (
    SELECT player FROM seats JOIN matches ON matches.id = match
    WHERE matches.key = ? AND player IS NOT NULL)"""


def strike(db: sqlite3.Connection, match: int, struck: bool) -> None:
    if not db.execute("UPDATE matches SET struck = ? WHERE id = ?", [struck, match]).rowcount:
        raise ValueError(f"there is no match {match}")


def erase_name(db: sqlite3.Connection, name: str) -> None:
    anonymize = (
        "UPDATE seats SET name = 'P' || seat, player = NULL WHERE name = ? AND rival IS NULL"
    )
    db.execute(anonymize, [name])
    db.execute("DELETE FROM tries WHERE name = ? AND player = ''", [name])


def what_would_be_erased(db: sqlite3.Connection, key: str) -> Census:
    """Count what `erase_all_but` would take."""
    [matches] = db.execute("SELECT count(*) FROM matches WHERE key != ?", [key]).fetchone()
    query = f"SELECT count(*) FROM players WHERE {LIVE} AND {_ONLY_MET_IN_OTHER_MATCHES}"
    [guests] = db.execute(query, [key]).fetchone()
    return replace(census_of(db), matches=matches, players=guests)


def erase_all_but(db: sqlite3.Connection, key: str) -> None:
    """Erase every record but the match with this key.

    Players who were added to the roster stay, and linked boxes give back what they share.
    """
    db.execute(
        "INSERT OR IGNORE INTO erased_matches SELECT id FROM matches ORDER BY id DESC LIMIT 1"
    )
    for table in "turns", "seats":
        db.execute(
            f"DELETE FROM {table} WHERE match NOT IN (SELECT id FROM matches WHERE key = ?)", [key]
        )
    db.execute("DELETE FROM matches WHERE key != ?", [key])
    db.execute("DELETE FROM rule_sets WHERE id NOT IN (SELECT rule_set FROM matches)")
    for table in "dice", "competitions", "tries", "collected":
        db.execute(f"DELETE FROM {table}")
    db.execute(
        """DELETE FROM play_sessions WHERE id < (SELECT max(id) FROM play_sessions)
           AND NOT EXISTS (SELECT 1 FROM matches WHERE id BETWEEN first_match AND last_match)"""
    )
    db.execute(f"DELETE FROM players WHERE {_ONLY_MET_IN_OTHER_MATCHES}", [key])
