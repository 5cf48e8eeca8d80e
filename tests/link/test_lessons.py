"""A teacher starts, pauses and ends a lesson on every box, and has each child's tries."""

import re
import time
from dataclasses import replace

import pytest

from linking import NAMES, cut_off, gather, overhear, say, until, wait
from playing import each, faults, lift_all, phase, play_to_the_end, start_and_throw, text
from shutbox.play.lineup import Fixture, Guest
from shutbox.rules import CLASSIC
from shutbox.wording.faults import BROKER_SILENT, LinkProblem
from shutbox_firmware.features.classroom import collecting, orders, result_routes
from shutbox_firmware.features.classroom.worksheets import moves_making
from shutbox_firmware.link.transport import InProcess
from shutbox_firmware.mock.clock import MockClock
from storing import past, query
from teaching import a_turn, as_in_the_csv, console, every_try, grid, start, started
from visiting import PIN, WEB, call, change_player, enrol, first_event, roster

GROUPS = {"Red": ["Ava", "Ben"], "Blue": ["Cy", "Di"], "Green": ["Eve"]}
NAME_TOTAL_LIDS_RIGHT = "name", "total", "lids", "right"


def erase_the_class(box, typed):
    ids = [id_ for name, id_ in roster(box).items() if name.endswith(f" {typed.upper()}")]
    assert change_player(box, "erase-group", group=typed, ids=ids)[0] == 200


@pytest.fixture
def switch_on(make_box, hub, tmp_path, monkeypatch):
    monkeypatch.setattr(result_routes, "PATIENCE_SECONDS", 0)  # no time passes while it waits

    def make(name, more=""):
        settings = f'{WEB}[link]\nname = "{name}"\n{more}'
        return make_box(settings, state_dir=tmp_path / name, _transport=lambda: InProcess(hub))

    return make


@pytest.fixture
def boxes(switch_on):
    boxes = [switch_on(name) for name in NAMES[:3]]
    enrol(boxes[0], "".join(f"{child}, 3B\n" for who in GROUPS.values() for child in who))
    return boxes


def begin(boxes, groups=GROUPS, **more):
    start(boxes[0], groups, **more)
    until(boxes, lambda: started(boxes[0]) == sorted(groups))


def collected(boxes, count):
    until(boxes, lambda: grid(boxes[0]) and len(every_try(boxes[0], "name")) == count)


@pytest.mark.usefixtures("bad_network")
def test_one_press_seats_every_group_at_its_own_level_with_the_same_dice(boxes):
    red, blue, green = boxes
    begin(boxes, Blue="numerals", Green="six-lids")
    assert [each(box, "name") for box in boxes] == list(GROUPS.values())
    for box in boxes:
        box.tap()
    assert red.status()["dice"] == blue.status()["dice"] != []
    assert red.screen() != blue.screen()
    assert green.status()["dice"] == red.status()["dice"][:1]
    assert green.status()["open"] == [1, 2, 3, 4, 5, 6]


def test_a_lesson_is_the_classic_game_and_the_box_has_its_own_again_afterwards(boxes, switch_on):
    boxes[2].close()
    boxes[2] = green = switch_on("Green", '[game]\nname = "canoga"\ndice = "real"\nplayers = 3')
    lobby = text(green)
    begin(boxes)
    green.tap()
    assert len(green.status()["dice"]) == 2
    console(boxes[0], "/end", {})
    until(boxes, lambda: all(phase(box) == "lobby" for box in boxes))
    assert text(green) == lobby
    assert console(boxes[0])["room"]["lesson"] is None


def test_orders_that_come_again_or_late_move_no_lid_and_alter_no_score(boxes, hub, tmp_path):
    red, blue, _ = boxes
    sent = overhear(hub, "shutbox/main/orders/Blue/+")
    begin(boxes, {"Blue": ["Eve"]}, number=9)
    begin(boxes)
    a_turn(blue)
    blue.tap()
    before, history = blue.status(), past(tmp_path / "Blue")
    start(red, GROUPS)  # a second press
    for message in list(sent):
        say(hub, "orders/Blue/Red", **message)
    wait(boxes, 6)
    assert blue.status() == before
    assert past(tmp_path / "Blue") == history != set()


def test_moving_a_child_restarts_only_the_two_boxes(boxes, tmp_path):
    red, blue, green = boxes
    begin(boxes)
    for box in boxes:
        a_turn(box)
    playing_on = red.status()
    begin(boxes, GROUPS | {"Blue": ["Cy"], "Green": ["Eve", "Di"]})
    assert red.status() == playing_on
    assert (each(blue, "name"), each(green, "name")) == (["Cy"], ["Eve", "Di"])
    assert len(past(tmp_path / "Blue")) == 1


def test_a_paused_box_takes_no_tap_and_goes_on_from_where_it_was(boxes):
    red, blue, _ = boxes
    begin(boxes)
    blue.tap()
    before = blue.status()
    console(red, "/pause", {"paused": True})
    until(boxes, lambda: all(box.status()["paused"] for box in boxes))
    assert "Look at your teacher" in text(blue)
    blue.shut(9)
    blue.tap()
    blue.hold()
    blue.lift(9)
    blue.power_cycle()
    until(boxes, lambda: blue.status()["paused"])
    console(red, "/pause", {"paused": False})
    until(boxes, lambda: not any(box.status()["paused"] for box in boxes))
    blue.tap()  # to carry on, after the power cut
    assert blue.status() | {"address": ""} == before | {"address": ""}
    assert every_try(blue, "name") == []


def test_a_pause_ends_by_itself_and_sooner_on_a_box_that_has_lost_the_broker(boxes):
    red, blue, green = boxes
    console(red, "/pause", {"paused": True})
    until(boxes, lambda: blue.status()["paused"] and green.status()["paused"])
    blue._member._on_state(LinkProblem(BROKER_SILENT, "the broker"))
    wait(boxes, int(orders.CUT_OFF_SECONDS) + 3)
    assert [box.status()["paused"] for box in (blue, green)] == [False, True]
    green.wait(orders.PAUSE_SECONDS)
    assert not green.status()["paused"]


def test_a_box_that_was_off_catches_up_even_when_the_consoles_box_is_off_too(boxes, switch_on):
    red, blue, green = boxes
    green.close()
    start(red, GROUPS)
    until([red, blue], lambda: started(red) == ["Blue", "Red"])
    [listed] = [box for box in console(red)["room"]["boxes"] if box["name"] == "Green"]
    assert (listed["is_on"], listed["has_started"]) == (False, False)
    red.close()
    green = switch_on("Green")
    until([blue, green], lambda: each(green, "name") == ["Eve"])
    assert phase(green) == "ready"


def test_a_box_that_is_switched_on_the_next_day_starts_no_old_lesson(boxes, switch_on, monkeypatch):
    red, blue, green = boxes
    green.close()
    start(red, GROUPS)
    until([red, blue], lambda: started(red) == ["Blue", "Red"])
    tomorrow = time.time() + 86400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    green = switch_on("Green")
    assert console(red)["room"]["lesson"] is None
    wait([red, blue, green], 15)
    assert (phase(green), each(green, "name")) == ("lobby", ["P1", "P2"])


def test_a_box_that_missed_the_end_hears_of_it(boxes, hub):
    red, blue, _ = boxes
    begin(boxes)
    with cut_off(hub, "Blue"):
        console(red, "/end", {})
        wait(boxes, 3)
        assert phase(blue) == "ready"
    until(boxes, lambda: phase(blue) == "lobby")


def test_a_lesson_takes_a_box_out_of_its_menu_but_not_out_of_a_league_match(boxes):
    red, blue, green = boxes
    blue.choose("Game")
    fixture = Fixture("f", (Guest("Ann"), Guest("Bob")), CLASSIC, 1, 0)
    green._service._attachments.pop(1)  # its scheduler, which would find no such competition
    green._due = {w: due for w, due in green._due.items() if w in green._service.workers}
    green._service.request(lambda game: replace(game, fixture=fixture))
    start(red, GROUPS)

    def states():
        return [box["state"] for box in console(red)["room"]["boxes"]]

    until(boxes, lambda: states() == ["started", "competition", "started"])
    assert phase(blue) == "ready"
    green._service.request(lambda game: replace(game, fixture=None))
    until(boxes, lambda: states() == ["started"] * 3)


@pytest.mark.usefixtures("bad_network")
def test_the_console_has_every_boxs_tries_in_order_even_after_a_box_is_off(boxes, monkeypatch):
    monkeypatch.setattr(collecting, "IN_A_MESSAGE", 3)
    red, blue, green = boxes
    begin(boxes)
    made = []
    for box in blue, red, green, blue:
        made += a_turn(box, slip=lambda total: (1,) if total % 2 else ())
    collected(boxes, len(made))
    blue.close()
    assert every_try(red, *NAME_TOTAL_LIDS_RIGHT) == as_in_the_csv(made)
    assert set(every_try(red, "name", "box", "class", "lesson")) == {
        (name, box, "3B", "1")
        for box, names in GROUPS.items()
        for name in names
        if name != "Ben"  # his turn has not come
    }
    until([red, green], lambda: console(red, "/grid")["room"]["boxes"]["Blue"] == "off")


def test_a_box_whose_records_were_erased_is_copied_from_the_start(boxes, monkeypatch):
    red, blue, _ = boxes
    begin(boxes)
    first = a_turn(blue)
    collected(boxes, len(first))
    assert call(blue, "/api/erase-all", {"confirm": "erase"}, PIN)[0] == 200
    an_hour_ago = time.time() - 3600  # as a Pi's clock may be, after a power cut
    monkeypatch.setattr(time, "time", lambda: an_hour_ago)
    second = a_turn(blue)
    collected(boxes, len(first) + len(second))
    assert faults(red) == ""


@pytest.mark.parametrize("who", ["a child", "the class"])
def test_erasing_takes_names_and_tries_and_a_box_that_was_off_brings_none_back(
    boxes, switch_on, who, tmp_path
):
    red, blue, green = boxes
    begin(boxes)
    made = a_turn(blue) + a_turn(blue)
    collected(boxes, len(made))
    scores = past(tmp_path / "Blue")
    blue.close()
    if who == "a child":
        change_player(red, "erase", id=roster(red)["Cy 3B"])
    else:
        erase_the_class(red, "3b")
    left = {("Di",)} if who == "a child" else set()
    assert set(every_try(red, "name")) == left
    query(tmp_path / "Red", "DELETE FROM collected")  # so that it is sent them all again
    boxes = red, blue, green = red, switch_on("Blue"), green
    until(boxes, lambda: "Cy" not in each(blue, "name"))
    for box in red, green:
        until(boxes, lambda box=box: console(box, "/grid")["room"]["boxes"]["Blue"] == "counted")
    for name, box in zip(NAMES, boxes, strict=False):
        assert set(every_try(box, "name")) == left
        assert b'"Cy"' not in b"".join(
            path.read_bytes() for path in (tmp_path / name).glob("*.db*")
        )
        assert query(tmp_path / name, "SELECT 1 FROM seats WHERE name = 'Cy'") == []
    assert each(blue, "name") == ["P1", "Di" if left else "P2"]
    assert past(tmp_path / "Blue") == scores != set()


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"number": 1000}, "the lesson"),
        ({"rounds": 0}, "rounds"),
        ({"groups": []}, "Nobody is at a box"),
        ({"groups": [{"box": "Red", "level": "hard", "children": ["0" * 12]}]}, "hard"),
        ({"groups": [{"box": "Red/#", "level": "pips", "children": ["0" * 12]}]}, "a box's name"),
        ({"groups": [{"box": "Red", "level": "pips", "children": ["0" * 12]}]}, "erased"),
        ({"groups": [{"box": "Red", "level": "pips", "children": ["0" * 12] * 2}]}, "one group"),
    ],
)
def test_a_bad_lesson_is_refused_with_its_cause(switch_on, change, why):
    box = switch_on("Red")
    body = {"number": 1, "rounds": 1, "groups": []} | change
    status, answer = call(box, "/api/class/start", body, PIN)
    assert status == 400
    assert why in answer


def test_of_two_teachers_who_find_the_boxes_free_the_second_is_told_and_replaces_nothing(boxes):
    red = boxes[0]
    group = {"box": "Red", "level": "pips", "children": [roster(red)["Cy 3B"]]}
    lesson = {"rounds": 1, "groups": [group], "only_if_free": True}
    assert call(red, "/api/class/start", lesson | {"number": 1}, PIN)[0] == 200
    assert "has just begun" in call(red, "/api/class/start", lesson | {"number": 2}, PIN)[1]
    assert call(red, "/api/class", pin=PIN)[1]["room"]["lesson"]["number"] == 1


def test_an_order_that_the_broker_kept_or_that_is_garbled_is_not_obeyed(switch_on, hub, caplog):
    pause = {"lesson": {}, "lesson_seconds": 0, "pause": {"clock": 5, "is_on": True}}
    say(hub, "orders/Red/Blue", retain=True, orders=pause | {"pause_seconds": 60})
    red = switch_on("Red")
    say(hub, "orders/Red/Blue", orders=pause | {"pause_seconds": 10**9})
    start_and_throw(red, 4, 4)
    assert phase(red) == "choose"
    assert "a pause's seconds" in caplog.text
    say(hub, "orders/Red/Blue", orders=pause | {"pause_seconds": 60})
    until([red], lambda: red.status()["paused"])


def test_a_room_with_no_lesson_hears_nothing_of_lessons(switch_on, hub):
    topics = "heed/+", "orders/Blue/+", "more/Blue/+"
    heard = [overhear(hub, f"shutbox/main/{topic}") for topic in topics]
    wait([switch_on("Red"), switch_on("Blue")], 30)
    assert heard == [[], [], []]


def test_all_play_in_a_lesson_makes_no_second_player_of_a_child_with_a_namesake(boxes, tmp_path):
    red, blue, _ = boxes
    begin(boxes)
    enrol(red, "Ava, 4C\nCy, 4C")
    until(boxes, lambda: len(roster(blue)) == 7)
    for box in red, blue:
        box.choose("New", confirm=True)
        box.wait(1)
    gather([red, blue])
    a_turn(red), a_turn(blue)
    wait(boxes, 3)
    assert len(roster(red)) == len(roster(blue)) == 7
    erase_the_class(red, "3B")
    until(boxes, lambda: "Di 3B" not in roster(blue))
    wait(boxes, 3)
    assert list(roster(red)) == list(roster(blue)) == ["Ava 4C", "Cy 4C"]
    for name in "Red", "Blue":
        assert query(tmp_path / name, "SELECT name FROM seats WHERE name != 'P' || seat") == []


def test_children_cannot_change_the_game_or_their_group_until_the_lesson_ends(boxes):
    red, blue, _ = boxes

    def choices():
        blue.hold()
        labels = set(re.findall(r"\d ([\w ]+)\.", text(blue)))
        blue.tap()
        blue.wait(1)
        return labels

    begin(boxes, rounds=1)
    assert choices() == {"New", "Sound", "More"}
    assert call(blue, "/api/queue", {"name": "Poo", "player": ""})[0] == 403
    play_to_the_end(blue)
    until(boxes, lambda: console(red)["room"]["boxes"][0]["has_finished"])
    lift_all(blue)
    blue.tap()
    blue.shut(4)
    blue.tap()
    assert each(blue, "name") == GROUPS["Blue"]
    lift_all(blue)
    console(red, "/end", {})
    until(boxes, lambda: phase(blue) == "lobby")
    assert choices() > {"New", "Game", "Join", "Leave", "Class"}
    assert call(blue, "/api/queue", {"name": "Guest", "player": ""})[0] == 200


def test_a_child_at_six_lids_gets_a_sheet_for_six_lids_even_before_their_turn(boxes):
    red, blue, _ = boxes
    begin(boxes, Blue="six-lids")
    a_turn(red)
    collected(boxes, len(every_try(red, "name")) + len(a_turn(blue)))
    sheets = console(red, "/sheets?class=3B")["sheets"]
    assert {sheet["name"] for sheet in sheets if sheet["lids"] == 6} == {"Cy", "Di"}


def test_a_lesson_in_arithmetic_says_which_operation_everywhere(boxes, switch_on):
    boxes[1].close()
    boxes[1] = blue = switch_on("Blue", '[table]\nrival = "best"')
    begin(boxes, number=2, flips="sum-difference-or-product")
    assert each(blue, "name") == GROUPS["Blue"]
    blue.tap()
    low, high = sorted(blue.status()["dice"])
    assert high + low < high * low, "the lesson's first throw has to suit this test"
    nearly = moves_making(high * low + 1, CLASSIC.lids)[0]
    blue.shut(*nearly)
    blue.tap()
    collected(boxes, 1)
    red, key = boxes[0], f"product/{high * low}"
    assert every_try(red, "name", "total", "operation") == [("Cy", str(high * low), "product")]
    assert (list(grid(red)["Cy"]["cells"]), grid(red)["Cy"]["weak"]) == ([key], [key])
    sheet = next(s for s in console(red, "/sheets?class=3B")["sheets"] if s["name"] == "Cy")
    assert {"\xd7", "+"} == {question["sign"] for question in sheet["questions"]}
    assert first_event(red, "/api/room")["lessons"] == []  # they would be one child's
    red.tap()
    red.shut(*nearly)
    red.tap()
    console(red, "/end", {})
    until(boxes, lambda: [phase(box) for box in boxes] == ["lobby"] * 3)
    until(boxes, lambda: first_event(red, "/api/room")["lessons"])
    room = first_event(red, "/api/room")
    assert room["lessons"][0]["everybody"]["hardest"] == [key]
    assert dict(room["boxes"])["Blue"]["marks"] == dict(room["cards"])["Blue"]["marks"] == []


def test_with_no_date_a_finished_lesson_is_not_started_again_the_next_morning(make_box, hub):
    box = make_box(
        f'{WEB}[link]\nname = "Red"', _transport=lambda: InProcess(hub), _clock=MockClock()
    )
    enrol(box, "Ava, 3B")
    begin([box], {"Red": ["Ava"]}, rounds=1)
    play_to_the_end(box)
    box.tap()
    lift_all(box)
    box.power_cycle()
    box.wait(70)
    box.tap()
    box.wait(5)
    assert each(box, "name") == ["P1", "P2"]
