"""Nothing is lost: pulled plugs, bad disks and bad stores."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from playing import (
    act,
    each,
    faults,
    lift_all,
    menu,
    phase,
    pick,
    play_round,
    play_to_the_end,
    start_and_throw,
    text,
    throw,
)
from shutbox.rules import Rules
from shutbox_firmware.errors import BoxError
from shutbox_firmware.mock import MockBox
from shutbox_firmware.store import folder, history, schema
from shutbox_firmware.store.saver import Saver

FIXTURES = Path(__file__).parents[1] / "stores"


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def box(make_box, state):
    return make_box(state_dir=state)


def query(state, sql):
    with closing(sqlite3.connect(state / "shutbox.db")) as db, db:
        return db.execute(sql).fetchall()


def cut(box):
    box.power_cycle()
    if phase(box) == "ask":
        box.tap()


@pytest.mark.parametrize("name", ["classic", "sailors", "canoga"])
def test_a_match_cut_after_every_action_ends_as_it_does_uncut(make_box, name):
    whole, broken = (make_box(f'[game]\nname = "{name}"', seed=4) for _ in range(2))
    while phase(whole) != "lobby" or not whole.status()["winners"]:
        for box in whole, broken:
            act(box, Rules.named(name))
        cut(broken)
        assert broken.status() == whole.status()


def test_it_resumes_with_the_same_dice_whatever_was_done_to_the_lids(box):
    start_and_throw(box, 4, 4)
    box.shut(8)
    throw(box, 2, 3)
    box.lift(8)
    box.shut(9)
    box.power_cycle()
    assert "Carry on?" in text(box)
    box.shut(5)
    assert phase(box) == "ask"
    box.tap()
    assert (phase(box), box.status()["dice"], box.status()["blinking"]) == ("fix", [2, 3], [8])


def test_pulling_the_plug_on_tumbling_dice_gives_no_other_throw(box):
    box.tap()
    box.load_dice(1, 1, 6, 6)
    box.button_pin.drive_low()
    box.wait(0.1)
    box.button_pin.drive_high()
    box.wait(0.1)
    assert phase(box) == "rolling"
    cut(box)
    assert box.status()["dice"] == [1, 1]


def test_a_hold_goes_to_the_lobby_and_the_match_stays_in_the_history(box, state):
    box.tap()
    play_round(box, 34, 43)
    start_and_throw(box, 4, 4)
    box.power_cycle()
    box.hold()
    box.power_cycle()
    assert phase(box) == "lobby"
    [(rules, winner)] = query(state, "SELECT rules, winner FROM matches")
    assert (json.loads(rules)["flips"], winner) == ("any-sum", None)
    assert query(state, "SELECT throws, score FROM turns") == [
        ("[[[4,5],[9]],[[1,1],[2]],[[1,1],[]]]", 34),
        ("[[[1,1],[2]],[[1,1],[]]]", 43),
        ("[[[4,4],[]]]", None),
    ]


def test_the_menus_choices_last_until_the_file_says_otherwise(settings_file):
    config = settings_file("")
    with MockBox(config) as box:
        menu(box, 2, 1, 3)
        box.tap()
        menu(box, 7)
        config.write_text("[table]\nhints = false")
        box.power_cycle()
        assert "Pub" in text(box)
        config.write_text('[game]\nname = "sailors"')
        box.power_cycle()
        assert "Sailors" in text(box)
        box.hold()
        box.lift(7)
        box.shut(7)
        assert "Turn it on" in text(box)


def test_a_match_keeps_its_own_rules_unless_the_box_has_shrunk(make_box, state):
    with make_box("[game]\ntiles = 10", state_dir=state) as box:
        start_and_throw(box, 4, 6)
    with make_box('[game]\ntiles = 12\nname = "sailors"', state_dir=state) as box:
        box.tap()
        box.shut(1, 9)
        assert (phase(box), len(box.status()["open"])) == ("ok", 10)
    assert phase(make_box(state_dir=state)) == "lobby"


def test_the_dice_tumble_until_they_are_saved_but_for_two_seconds_at_most(box, monkeypatch):
    box.tap()
    with monkeypatch.context() as stalled:
        stalled.setattr(Saver, "step", lambda *_: 0.1)
        box.load_dice(4, 4)
        box.button_pin.drive_low()
        box.wait(0.1)
        box.button_pin.drive_high()
        box.wait(1.9)
        assert (phase(box), box.status()["dice"], faults(box)) == ("rolling", [], "")
        box.wait(0.2)
        assert (box.status()["dice"], "not saving" in faults(box)) == ([4, 4], True)
        assert "Not saving" in text(box)
    box.wait(0.2)
    assert faults(box) == ""


@pytest.mark.parametrize("pragma", ["query_only = ON", "max_page_count = 1"])
def test_a_read_only_or_full_disk_does_not_stop_play_and_is_caught_up_with(
    make_box, state, monkeypatch, caplog, pragma
):
    def open_on_a_bad_disk(path, good=folder.open_store):
        db = good(path)
        db.execute(f"PRAGMA {pragma}")
        return db

    with monkeypatch.context() as bad:
        bad.setattr(folder, "open_store", open_on_a_bad_disk)
        box = make_box("[game]\nplayers = 9", state_dir=state)
        for _ in range(2):
            play_to_the_end(box)
            box.tap()
        assert "not saving" in faults(box)
    box.wait(3)
    assert faults(box) == ""
    assert query(state, "SELECT count(winner) FROM matches") == [(2,)]
    assert query(state, "SELECT count(score) FROM turns WHERE round <= 3") == [(54,)]
    assert caplog.text.count("not saving") == 1


def test_a_match_is_resumed_from_a_folder_that_cannot_be_written(box, monkeypatch):
    def refuse(path):
        raise OSError(30, "Read-only file system")

    start_and_throw(box, 4, 4)
    monkeypatch.setattr(folder, "lock", refuse)
    cut(box)
    assert (box.status()["dice"], "Read-only file system" in faults(box)) == ([4, 4], True)


def test_a_state_folder_that_is_a_file_is_named(make_box, state):
    state.touch()
    box = make_box(state_dir=state)
    start_and_throw(box, 4, 4)
    assert (phase(box), f"cannot write in {state}" in faults(box)) == ("choose", True)


def test_a_store_that_is_deleted_in_mid_match_is_written_again(box, state):
    box.tap()
    play_round(box, 34, 43)
    shutil.rmtree(state)
    box.tap()
    cut(box)
    assert each(box, "total") == [34, 43]


def overwrite(at, data):
    def spoil(state):
        with (state / "shutbox.db").open("r+b") as file:
            file.seek(at)
            file.write(data)

    return spoil


def garble(old, new):
    def spoil(state):
        data = (state / "shutbox.db").read_bytes()
        assert old in data
        (state / "shutbox.db").write_bytes(data.replace(old, new))

    return spoil


RUINS = {
    "a garbled table": garble(b"CREATE TABLE dice", b"CR\xc5ATE TABLE dice"),
    "a garbled column": garble(b"started INTEGER", b"rtarted INTEGER"),
    "a die of seven": garble(b'"dice":[4,4]', b'"dice":[7,4]'),
    "noise": overwrite(0, b"\xde\xad" * 3000),
    "a bad page": overwrite(4096 * 3, b"\xff" * 4096),
    "cut short": lambda state: (db := state / "shutbox.db").write_bytes(db.read_bytes()[:5000]),
    "a bad game": lambda state: query(state, """UPDATE state SET game = '{"stage": 4}'"""),
    "a lost match": lambda state: query(state, "DELETE FROM matches"),
    "a lost table": lambda state: query(state, "DROP TABLE seats"),
    "another program's": lambda state: query(state, "PRAGMA application_id = 5"),
}


@pytest.mark.parametrize("ruin", RUINS)
def test_a_ruined_store_is_kept_aside_and_reported(make_box, state, ruin):
    for times in 1, 2:
        with make_box(state_dir=state) as box:
            box.hold() if phase(box) == "ask" else None
            start_and_throw(box, 4, 4)
        RUINS[ruin](state)
        remains = (state / "shutbox.db").read_bytes()
        with make_box(state_dir=state) as box:
            assert f"ruined-{times}.db" in faults(box)
            assert "not saving" not in faults(box)
            assert (state / f"ruined-{times}.db").read_bytes() == remains
            box.hold() if phase(box) == "ask" else None
            start_and_throw(box, 5, 6)
            cut(box)
            assert (box.status()["dice"], faults(box)) == ([5, 6], "")


def test_a_store_that_is_found_empty_is_reported(make_box, state):
    make_box(state_dir=state).close()
    (state / "shutbox.db").write_bytes(b"")
    assert "found empty" in faults(make_box(state_dir=state))


def test_a_store_that_cannot_be_read_at_first_is_resumed_and_not_overwritten(box, monkeypatch):
    def refuse(path):
        raise OSError(5, "Input/output error")

    start_and_throw(box, 4, 4)
    with monkeypatch.context() as slow_card:
        slow_card.setattr(folder, "open_store", refuse)
        box.power_cycle()
        assert (phase(box), "not saving" in faults(box)) == ("lobby", True)
    box.wait(3)
    assert (phase(box), box.status()["dice"], faults(box)) == ("ask", [4, 4], "")


def test_a_store_from_a_newer_version_is_left_untouched(make_box, state):
    make_box(state_dir=state).close()
    query(state, "PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in state.iterdir()}
    with make_box(state_dir=state) as box:
        start_and_throw(box, 4, 4)
        assert (phase(box), "newer shutbox (format 99)" in faults(box)) == ("choose", True)
    assert {path: path.read_bytes() for path in state.iterdir()} == before


def test_a_second_box_on_the_same_folder_is_refused(box, make_box, state):
    with pytest.raises(BoxError, match="another shutbox is using"):
        make_box(state_dir=state)
    start_and_throw(box, 4, 4)
    assert faults(box) == ""


def test_a_migration_runs_once_and_keeps_the_match(box, state, monkeypatch):
    start_and_throw(box, 4, 4)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE more (x)"])
    for _ in range(2):
        cut(box)
        assert (box.status()["dice"], faults(box)) == ([4, 4], "")
    assert query(state, "PRAGMA user_version") == [(len(schema.MIGRATIONS),)]


def test_a_store_of_format_1_opens_whole(make_box, state):
    """Never remake this file. It holds a class's match, and a Canoga match in mid-throw."""
    state.mkdir()
    shutil.copy(FIXTURES / "format-1.db", state / "shutbox.db")
    box = make_box('[table]\nnames = ["Zoë", "Łukasz"]', state_dir=state)
    assert (phase(box), faults(box)) == ("ask", "Lid 6 is marked broken, and is taken on trust.")
    box.tap()
    status = box.status()
    assert (status["dice"], status["open"], status["pot"]) == ([2, 3], [1, 2, 3, 4, 5, 6, 7, 9], 4)
    assert each(box, "name") == ["Zoë", "Łukasz", "P3"]
    assert each(box, "total") == [34, 43, 43]
    lift_all(box)
    for _ in range(1 + 6):
        box.hold()
    box.tap()
    pick(box, 5)
    assert "2 right, 1 wrong" in text(box)
    with folder.reading(state) as db:
        first = history.read_match(db, query(state, "SELECT key FROM matches ORDER BY id")[0][0])
    assert [player.scores for player in first.standings.players] == [(43,)]
