"""Looking into a box's store, and spoiling it."""

import sqlite3
import subprocess
from contextlib import closing

from shutbox_firmware.store import schema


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


_INTO_FORMAT_1 = """
    INSERT INTO rule_sets SELECT * FROM now.rule_sets;
    INSERT INTO matches SELECT id, key, seconds, evening, rule_set, rules, classroom, link, winner,
        struck FROM now.matches;
    INSERT INTO seats SELECT match, seat, ifnull(nullif(name, ''), label), joined, start, left, box,
        turns, points, best, shut, cost, won FROM now.seats LEFT JOIN players ON id = player;
    INSERT INTO turns SELECT match, round, seat, throws, score, coached, given_up, cost
        FROM now.turns;
    INSERT INTO dice SELECT * FROM now.dice;
    INSERT INTO state SELECT id, json_set(
        json_remove(game, '$.heading', '$.turns_checksum', '$.known', '$.finished_fixture',
                    '$.markbook.lesson', '$.markbook.players'),
        '$.markbook.tallies', json((SELECT json_group_array(json(tally)) FROM (
            SELECT json_object('lesson', lesson, 'group', ifnull(name, label), 'total', total,
                               'right', sum(is_right), 'wrong', sum(NOT is_right)) AS tally
            FROM tries LEFT JOIN players ON players.id = player
            GROUP BY lesson, player, label, total)))) FROM now.state"""


def as_format_1(state):
    """Leave the store as the first format had it: with no checksum, and names in place of ids."""
    store, old = state / "shutbox.db", state / "format-1.db"
    with closing(sqlite3.connect(old)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        schema.migrate(db, 0, up_to=1)
        db.execute("ATTACH ? AS now", [str(store)])
        db.executescript(_INTO_FORMAT_1)
        with db:
            names = db.execute("SELECT id, name FROM players").fetchall()
            db.executemany(
                "UPDATE main.state SET game = replace(game, json_quote(?), json_quote(?))", names
            )
    old.replace(store)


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
