"""Counts what a store holds, for the questions that come before it is erased or replaced."""

import sqlite3
from dataclasses import dataclass

from shutbox.wording.words import Words, plural
from shutbox_firmware.store import players

_COUNTS = {
    "matches": plural("{count} match", "{count} matches"),
    "players": plural("{count} player", "{count} players"),
    "competitions": plural("{count} competition", "{count} competitions"),
    "seasons": plural("{count} season", "{count} seasons"),
    "tries": plural("{count} try in class", "{count} tries in class"),
}


@dataclass(frozen=True)
class Census:
    matches: int
    players: int
    competitions: int
    seasons: int
    tries: int

    def listed(self, say: Words) -> str:
        """Return a phrase such as "12 matches, 4 players", without the kinds that it lacks."""
        counts = [(kind, count) for kind, count in vars(self).items() if count] or [("matches", 0)]
        return ", ".join(say.plural(*_COUNTS[kind], count) for kind, count in counts)


def census_of(db: sqlite3.Connection) -> Census:
    def count(what: str, table: str) -> int:
        return int(db.execute(f"SELECT count({what}) FROM {table}").fetchone()[0])

    return Census(
        matches=count("*", "matches WHERE part_of IS NULL"),
        players=players.count(db),
        competitions=count("*", "competitions"),
        seasons=count("DISTINCT nullif(season, '')", "competitions"),
        tries=count("*", "tries"),
    )
