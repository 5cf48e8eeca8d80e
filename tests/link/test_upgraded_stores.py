"""Stores of an earlier format meet at the hub, which is Red."""

import sqlite3
from contextlib import closing

from linking import names_at, until, wait
from shutbox_firmware.store import schema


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
