"""Stores of an earlier format meet at the hub, which is Red."""

import sqlite3
from contextlib import closing

import pytest

from linking import names_at, until, wait
from shutbox_firmware.store import schema
from storing import query
from visiting import PIN, call


def an_old_store(folder, name, clock, stamp):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "shutbox.db")) as db, db:
        schema.migrate(db, 0, up_to=7)
        db.execute(
            """INSERT INTO players (id, clock, stamp, name, born, listed, key)
               VALUES ('0123456789ab', ?1, ?2, ?3, 0, 1, lower(?3))""",
            [clock, stamp, name],
        )


def test_a_change_of_name_that_the_hub_had_missed_is_kept(linked, tmp_path):
    an_old_store(tmp_path / "Red", "Bob", clock=1, stamp=9)
    an_old_store(tmp_path / "Blue", "Robert", clock=2, stamp=1)
    boxes = [linked("Red"), linked("Blue")]
    until(boxes, lambda: names_at(boxes[0]) == names_at(boxes[1]))
    wait(boxes, 2)
    assert [names_at(box) for box in boxes] == [["Robert"], ["Robert"]]


@pytest.mark.parametrize("has_taught", [True, False])
def test_a_list_that_is_yet_to_play_is_a_class_on_a_box_that_teaches(linked, tmp_path, has_taught):
    an_old_store(tmp_path / "Red", "Mei", clock=1, stamp=1)
    query(tmp_path / "Red", "UPDATE players SET in_group = '3B'")
    if has_taught:
        another_class = '{"number":1,"groups":[{"box":"Red","children":["ffffffffffff"]}]}'
        query(tmp_path / "Red", "INSERT INTO lessons VALUES (1, 0, ?)", another_class)
    [mei] = call(linked("Red"), "/api/players", pin=PIN)[1]["players"]
    assert mei["is_pupil"] == has_taught
