"""Linked boxes come to one roster, which is the hub's. Red is the hub."""

import json

import pytest

from linking import NAMES, names_at, overhear, say, until, wait
from playing import each, faults, play_round
from recording import board
from storing import files_with
from visiting import WEB, change_player, enrol, roster, sit_down

ONE_ROUND = "[game]\nrounds = 1\n"


@pytest.fixture
def switch_on(linked):
    return lambda name: linked(name, ONE_ROUND)


@pytest.fixture
def on_its_own(make_box, tmp_path):
    return lambda name: make_box(WEB + ONE_ROUND, state_dir=tmp_path / name)


def agreed(boxes, *names):
    until(boxes, lambda: all(names_at(box) == sorted(names) for box in boxes))
    wait(boxes, 1)


def a_match(box, *names):
    sit_down(box, *names)
    box.tap()
    play_round(box, 34, 43)
    box.tap()


@pytest.mark.usefixtures("bad_network")
def test_each_change_reaches_every_box_and_its_records(switch_on):
    red, _, green = boxes = [switch_on(name) for name in NAMES[:3]]
    enrol(red, "Ann\nAnnie\nAva, 3B")
    agreed(boxes, "Ann", "Annie", "Ava 3B")
    a_match(green, "annie", "Bob")
    agreed(boxes, "Ann", "Annie", "Bob", "Ava 3B")
    ids = roster(red)
    change_player(red, "merge", id=ids["Annie"], into=ids["Ann"])
    change_player(red, "rename", id=ids["Bob"], name="Rob", group="")
    agreed(boxes, "Ann", "Rob", "Ava 3B")
    green.power_cycle()
    assert (each(green, "name"), faults(green)) == (["Ann", "Rob"], "")
    assert list(board(green)) == ["Ann", "Rob"]


def test_boxes_that_met_one_person_apart_make_her_one_with_the_first_spelling(
    switch_on, on_its_own
):
    for name, spelling in ("Red", "McAnn"), ("Blue", "mcann"):
        box = on_its_own(name)
        a_match(box, spelling, f"Only {name}")
        box.close()
    boxes = [switch_on("Blue"), switch_on("Red")]
    agreed(boxes, "McAnn", "Only Blue", "Only Red")
    assert each(boxes[0], "name") == ["McAnn", "Only Blue"]


def test_a_box_that_was_away_cannot_bring_back_one_who_is_erased(switch_on, on_its_own, tmp_path):
    red, blue = boxes = [switch_on("Red"), switch_on("Blue")]
    a_match(blue, "Wilhelmina", "Bob")
    agreed(boxes, "Bob", "Wilhelmina")
    id_ = roster(red)["Wilhelmina"]
    blue.close()
    change_player(red, "erase", id=id_)
    blue = on_its_own("Blue")
    for name in "Mina", "Wilhelmina W":
        assert change_player(blue, "rename", id=id_, name=name, group="")[0] == 200
    blue.close()
    blue = switch_on("Blue")
    agreed([red, blue], "Bob")
    assert each(blue, "name") == ["P1", "Bob"]
    assert files_with(tmp_path, "Wilhelmina") == []


def test_two_boxes_that_merge_a_pair_opposite_ways_still_agree(switch_on, on_its_own):
    red, blue = boxes = [switch_on("Red"), switch_on("Blue")]
    a_match(blue, "Ann", "Annie")
    agreed(boxes, "Ann", "Annie")
    ann, annie = roster(red).values()
    blue.close()
    change_player(red, "merge", id=ann, into=annie)
    blue = on_its_own("Blue")
    assert change_player(blue, "merge", id=annie, into=ann)[0] == 200
    blue.close()
    boxes = [red, switch_on("Blue")]
    wait(boxes, 5)
    assert names_at(red) == names_at(boxes[1]) == list(board(red))
    assert len(roster(red)) == 1


def test_a_full_roster_of_long_names_crosses(switch_on):
    red, blue = boxes = [switch_on("Red"), switch_on("Blue")]
    enrol(red, "\n".join(f"{'🎲' * 16}{number:04},{'🎯' * 9}" for number in range(2000)))
    until(boxes, lambda: len(names_at(blue)) == 2000)


@pytest.mark.parametrize(
    "odd", [{"id": "x"}, {"name": "W" * 61}, {"version": 2**70}, {"merged_into": "f" * 12}]
)
def test_a_row_that_no_box_would_send_is_dropped_and_the_rest_are_taken(switch_on, network, odd):
    red, asked = switch_on("Red"), overhear(network, "shutbox/main/fetch/Odd/Red")
    say(network, "box/Odd", status={"online": True, "session": "odd"})
    until([red], lambda: asked)
    rows = [{"id": "a" * 12, "name": "Ann"} | odd, {"id": "b" * 12, "name": "Bo"}]
    changes = [{"kind": "player", "row": json.dumps(row)} for row in rows]
    changes += [{"kind": kind, "row": "[1"} for kind in ("match", "try", "competition")]
    cursors = {"after": asked[0]["fetch"]["after"], "up_to": {"timeline": "t", "seq": 5}}
    say(
        network, "batch/Red/Odd", batch=cursors | {"is_all": True, "sender": {}, "changes": changes}
    )
    red.wait(3)
    assert (list(roster(red)), faults(red)) == (["Bo"], "")
