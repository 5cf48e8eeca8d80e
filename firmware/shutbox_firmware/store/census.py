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


def count_matches(db: sqlite3.Connection) -> int:
    """Count an all-play match once. The store may be of any format, as a kept copy is."""
    columns = db.execute("SELECT name FROM pragma_table_info('matches')").fetchall()
    has_parts = ("part_of",) in columns
    query = f"SELECT count(*) FROM matches {'WHERE part_of IS NULL' if has_parts else ''}"
    return int(db.execute(query).fetchone()[0])


def census_of(db: sqlite3.Connection) -> Census:
    def count(what: str, table: str) -> int:
        return int(db.execute(f"SELECT count({what}) FROM {table}").fetchone()[0])

    return Census(
        matches=count_matches(db),
        players=players.count(db),
        competitions=count("*", "competitions"),
        seasons=count("DISTINCT nullif(season, '')", "competitions"),
        tries=count("*", "tries"),
    )
