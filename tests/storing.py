"""Looking into a box's store, and spoiling it."""

import sqlite3
import subprocess
from contextlib import closing


def query(state, sql, *values):
    with closing(sqlite3.connect(state / "shutbox.db")) as db, db:
        return db.execute(sql, values).fetchall()


def past(state):
    """Return every finished turn. Formats 6 and 7 give an undated one a time before 2018."""
    return set(
        query(
            state,
            """SELECT match, iif(started > 1.51e9, started, NULL), round, seat, throws, score
               FROM turns JOIN matches ON id = match WHERE score IS NOT NULL""",
        )
    )


def as_format_1(state):
    """Leave the store as the first format had it, with no checksum."""
    query(state, "UPDATE state SET game = json_remove(game, '$.heading', '$.turns_checksum')")
    query(state, "ALTER TABLE state DROP COLUMN checksum")
    for table in "players", "competitions", "erased_matches":
        query(state, f"DROP TABLE {table}")
    for table in "tries", "collected", "lessons", "play_sessions":
        query(state, f"DROP TABLE {table}")
    query(state, "ALTER TABLE matches DROP COLUMN started")
    query(state, "ALTER TABLE matches RENAME COLUMN seconds TO started")
    for table in "matches", "dice":
        query(state, f"ALTER TABLE {table} RENAME COLUMN evening TO day")
    query(state, "DROP INDEX seats_by_player")
    for column in "player", "rival":
        query(state, f"ALTER TABLE seats DROP COLUMN {column}")
    query(state, "ALTER TABLE rule_sets RENAME COLUMN key TO title")
    query(state, "PRAGMA user_version = 1")


def retype(state, old, new, table="state", column="game"):
    assert query(state, f"SELECT 1 FROM {table} WHERE instr({column}, ?)", old)
    query(state, f"UPDATE {table} SET {column} = replace({column}, ?, ?)", old, new)


def files_with(folder, *names):
    """Return each file under the folder whose bytes have one of the names, in any letter case."""
    # SQLite's locks would be lost if this process opened a file of a store that a box has open.
    patterns = [word for name in names for word in ("-e", name)]
    found = subprocess.run(["grep", "-rliF", *patterns, folder], capture_output=True, text=True)
    assert found.returncode in (0, 1), found.stderr
    return [path for path in found.stdout.splitlines() if not path.endswith(".toml")]
