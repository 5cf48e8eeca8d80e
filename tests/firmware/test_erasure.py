"""An erased name leaves no bytes behind, however large or old the store is."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from backing_up import restore, shutbox
from playing import faults
from shutbox_firmware.store import player_rows, schema
from storing import files_with, query
from visiting import PIN, WEB, call, change_player, roster

STORES = Path(__file__).parents[1] / "stores"
PLAYERS = 2000


def a_name(rng, number):
    """Return a name of any length. Every other player is a leaver, who is to be erased."""
    return f"{'Leaver' if number % 2 else 'Stayer'}{number:04}" + "x" * rng.randrange(9)


def fill(store):
    """Give a store of format 7 many players, and rename them as that format did."""
    rng = random.Random(1)
    with closing(sqlite3.connect(store)) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        for number in range(PLAYERS):
            id_, name, match = f"{number:012x}", a_name(rng, number), 10 + number
            db.execute(
                """INSERT INTO players (id, clock, stamp, name, key, in_group, born)
                   VALUES (?1, 1, 0, ?2, lower(?2), ?3, 0)""",
                [id_, name, f"Year {number % 8}"],
            )
            db.execute(
                """INSERT INTO matches (id, key, started, day, rule_set, rules)
                   SELECT ?1, ?1, started, day, rule_set, rules FROM matches WHERE id = 2""",
                [match],
            )
            db.execute(
                "INSERT INTO seats VALUES (?, 1, ?, 1, 0, NULL, '', 0, 0, 0, 0, 0, 0, ?, NULL)",
                [match, name, id_],
            )
            db.execute(
                "INSERT INTO tries VALUES (?, '', ?, 1.8e9, '', ?, 1, 7, 1, '', '', '', NULL)",
                [id_, match, name],  # A pupil had no id while the roster was full.
            )
        for number in rng.choices(range(PLAYERS), k=2 * PLAYERS):
            change = [a_name(rng, number), f"{number:012x}"]
            db.execute("UPDATE players SET name = ?1, key = lower(?1) WHERE id = ?2", change)
            db.execute("UPDATE seats SET name = ? WHERE player = ?", change)
            db.execute("UPDATE tries SET name = ? WHERE id = ?", change)
        # Each mark had a name, and so the saved game ran over many pages.
        marks = """SELECT json_group_array(json_object(
            'lesson', 1, 'group', name, 'total', 7, 'right', 1, 'wrong', 0)) FROM players"""
        db.execute(f"UPDATE state SET game = json_set(game, '$.markbook.tallies', ({marks}))")
        db.execute("UPDATE state SET game = json_remove(game, '$.markbook.tallies[0]')")
        db.execute("DELETE FROM spare")


def rename_many(db):
    rng, rows = random.Random(2), player_rows.where(db, "name GLOB '??????[0-9]*' ORDER BY id")
    for row in rng.choices(rows, k=2 * PLAYERS):
        player_rows.put(db, [row.changed(name=a_name(rng, int(row.id, 16)))])


@pytest.mark.slow
def test_no_bytes_of_half_the_players_are_left_in_a_large_old_store_or_its_copy(make_box, tmp_path):
    fill(shutil.copy(STORES / "format-7.db", tmp_path / "shutbox.db"))
    shutil.copy(tmp_path / "shutbox.db", tmp_path / "before-restore-1.db")
    box = make_box(WEB, state_dir=tmp_path)
    renaming = box._service.edit(rename_many)
    box.wait(1)
    renaming.result()
    for group in "Year 1", "Year 3", "Year 5", "Year 7":
        ids = [id_ for name, id_ in roster(box).items() if name.endswith(group)]
        assert change_player(box, "erase-group", group=group, ids=ids)[0] == 200
    box.wait(3)
    assert files_with(tmp_path, "Leaver") == []
    assert "damaged" not in faults(box)
    assert sum(name.startswith("Stayer") for name in roster(box)) == PLAYERS // 2
    [copy] = call(box, "/api/health", pin=PIN)[1]["kept"]
    assert copy["matches"] == PLAYERS + 2


@pytest.mark.parametrize("format_", range(1, len(schema.MIGRATIONS) + 1))
def test_an_erasure_reaches_a_store_and_a_kept_copy_of_any_format(tmp_path, format_):
    for name in "shutbox.db", "before-restore-1.db":
        shutil.copy(STORES / f"format-{format_}.db", tmp_path / name)
    assert shutbox("players", "--erase", "Łukasz", "--state-dir", tmp_path) == 0
    assert files_with(tmp_path, "ukasz") == []
    assert len(files_with(tmp_path, "Zoë")) == 2


def test_a_kept_copy_from_a_newer_version_does_not_stop_an_erasure(tmp_path):
    shutil.copy(STORES / "format-9.db", tmp_path / "shutbox.db")
    query(tmp_path, "PRAGMA user_version = 99")
    (tmp_path / "shutbox.db").rename(tmp_path / "before-restore-1.db")
    shutil.copy(STORES / "format-9.db", tmp_path / "shutbox.db")
    assert shutbox("players", "--erase", "Łukasz", "--state-dir", tmp_path) == 0
    assert files_with(tmp_path, "ukasz") == []


@pytest.mark.parametrize("format_", range(1, len(schema.MIGRATIONS) + 1))
def test_a_backup_of_any_format_does_not_bring_back_somebody_erased_since(tmp_path, format_):
    backup = STORES / f"format-{format_}.db"
    (state := tmp_path / "state").mkdir()
    shutil.copy(backup, state / "shutbox.db")
    assert shutbox("players", "--erase", "Łukasz", "--state-dir", state) == 0
    assert restore(state, shutil.copy(backup, tmp_path)) == 0
    assert files_with(state, "ukasz") == []
