"""Linked boxes come to one roster."""

import json

import pytest

from linking import NAMES, until
from playing import each, faults, play_round
from shutbox_firmware.link.transport import InProcess
from storing import query
from visiting import WEB, change_player, enrol, roster, sit_down


@pytest.fixture
def switch_on(make_box, hub, tmp_path):
    def start(name, linked=True):
        settings = f'{WEB}[game]\nrounds = 1\n[link]\nname = "{name}"'
        transport = (lambda: InProcess(hub)) if linked else (lambda: None)
        return make_box(settings, state_dir=tmp_path / name, _transport=transport)

    return start


def agreed(boxes, *names):
    def is_so():
        for box in boxes:
            box.wait(2)
        first, *others = map(roster, boxes)
        return list(first) == list(names) and all(other == first for other in others)

    until(boxes, is_so)


def a_match(box, *names):
    sit_down(box, *names)
    box.tap()
    play_round(box, 34, 43)
    box.tap()


@pytest.mark.usefixtures("bad_network")
def test_each_change_reaches_every_box_and_its_records(switch_on, tmp_path):
    red, blue, green = boxes = [switch_on(name) for name in NAMES[:3]]
    enrol(red, "Ann\nAnnie\nAva, 3B")
    agreed(boxes, "Ann", "Annie", "Ava 3B")
    a_match(green, "annie", "Bob")
    agreed(boxes, "Ann", "Annie", "Bob", "Ava 3B")
    ids = roster(blue)
    change_player(blue, "merge", id=ids["Annie"], into=ids["Ann"])
    change_player(red, "rename", id=ids["Bob"], name="Rob", group="")
    agreed(boxes, "Ann", "Rob", "Ava 3B")
    green.power_cycle()
    assert (each(green, "name"), faults(green)) == (["Ann", "Rob"], "")
    assert query(tmp_path / "Green", "SELECT player FROM seats") == [
        (roster(red)[name],) for name in ("Ann", "Rob")
    ]


def test_boxes_that_met_one_person_apart_make_her_one_with_the_first_spelling(switch_on):
    for name, spelling in ("Red", "McAnn"), ("Blue", "mcann"):
        box = switch_on(name, linked=False)
        a_match(box, spelling, f"Only {name}")
        box.close()
    boxes = [switch_on("Blue"), switch_on("Red")]
    agreed(boxes, "McAnn", "Only Blue", "Only Red")
    assert each(boxes[0], "name") == ["McAnn", "Only Blue"]


def test_a_box_that_was_off_cannot_bring_back_one_who_is_erased(switch_on, tmp_path):
    red, blue = boxes = [switch_on("Red"), switch_on("Blue")]
    a_match(blue, "Wilhelmina", "Bob")
    agreed(boxes, "Bob", "Wilhelmina")
    id_ = roster(red)["Wilhelmina"]
    blue.close()
    change_player(red, "erase", id=id_)
    blue = switch_on("Blue", linked=False)
    for name in "Mina", "Wilhelmina W":
        change_player(blue, "rename", id=id_, name=name, group="")
    blue.close()
    blue = switch_on("Blue")
    agreed([red, blue], "Bob")
    assert each(blue, "name") == ["P1", "Bob"]
    assert not any(b"ilhelmina" in path.read_bytes() for path in tmp_path.glob("*/shutbox.db*"))


def test_two_boxes_that_merge_a_pair_opposite_ways_still_agree(switch_on):
    red, blue = boxes = [switch_on("Red"), switch_on("Blue")]
    enrol(red, "Ann\nAnnie")
    agreed(boxes, "Ann", "Annie")
    ann, annie = roster(red).values()
    blue.close()
    change_player(red, "merge", id=ann, into=annie)
    blue = switch_on("Blue", linked=False)
    change_player(blue, "merge", id=annie, into=ann)
    blue.close()
    boxes = [red, switch_on("Blue")]
    until(boxes, lambda: roster(boxes[0]) == roster(boxes[1]))
    assert len(roster(red)) == 1


def test_a_full_roster_of_long_names_crosses(switch_on):
    red, blue = boxes = [switch_on("Red"), switch_on("Blue")]
    enrol(red, "\n".join(f"{'🎲' * 16}{number:04},{'🎯' * 9}" for number in range(2000)))
    until(boxes, lambda: len(roster(blue)) == 2000)


@pytest.mark.parametrize(
    "odd", [{"id": "x"}, {"name": "W" * 21}, {"clock": 2**70}, {"merged_into": "f" * 12}]
)
def test_a_row_that_no_box_would_send_is_dropped(switch_on, hub, odd):
    red = switch_on("Red")
    sound = {"id": "a" * 12, "clock": 1, "stamp": 1, "name": "Ann", "in_group": "", "born": 1}
    for row, names in (sound | odd, []), (sound, ["Ann"]):
        message = json.dumps({"v": 1, "rows": {"players": [row]}})
        hub.publish("shutbox/main/rows/Red/Blue", message.encode())
        red.wait(3)
        assert (list(roster(red)), faults(red)) == (names, "")
