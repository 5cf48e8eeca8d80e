"""The records of a whole room, from the pages of one of its boxes."""

import json

import pytest

from linking import cut_off, gather, overhear, play_out, say, until
from playing import lift_all
from recording import a_match, edit, id_of, lines_of, records
from shutbox_firmware.features.records import inquiries
from shutbox_firmware.link import messages
from shutbox_firmware.link.transport import InProcess
from visiting import WEB, call, room_of

ROSTER = """INSERT OR IGNORE INTO players (id, clock, stamp, name, key, born) VALUES
    ('aaaaaaaaaaaa', 1, 1, 'Ann', 'ann', 1), ('bbbbbbbbbbbb', 1, 1, 'Raj', 'raj', 2)"""
ROOM = "/api/records?where=room"


@pytest.fixture
def linked(make_box, hub):
    """Only Red has pages."""

    def make(name, names=("Ann", "Raj")):
        settings = f"""{WEB if name == "Red" else ""}[link]\nname = "{name}"
            [game]\nrounds = 1\nplayers = {len(names)}\n[table]\nnames = {json.dumps(names)}"""
        box = make_box(settings, seed=len(name), _transport=lambda: InProcess(hub))
        edit(box, ROSTER)
        return box

    return make


def once(boxes, is_so, path=ROOM):
    """The first box's page, which asks again until that is so."""
    found = {}

    def look():
        for box in boxes:
            box.wait(0.5)
        found.update(call(boxes[0], path)[1])
        return is_so(found)

    until(boxes, look)
    return found


def settled(boxes, path=ROOM):
    def has_heard_all(found):
        standings = found["room"]["boxes"]
        return len(standings) >= len(boxes) and "waiting" not in standings.values()

    return once(boxes, has_heard_all, path)


def test_the_room_adds_up_each_players_turns_and_keeps_up_with_play(linked):
    red, blue = boxes = linked("Red"), linked("Blue")
    a_match(red, 34, 40)
    a_match(blue, 0, 43)
    room = settled(boxes)
    assert room["room"]["boxes"] == {"Red": "counted", "Blue": "counted"}
    assert lines_of(room) == {"Ann": (2, 17, 1, 2), "Raj": (2, 41.5, 0, 0)}
    assert sum(room["dice"]["totals"]["seen"]) == 12
    assert records(red)["turns"] == 2
    a_match(blue, 43, 34)
    once(boxes, lambda found: found["turns"] == 6)

    ann = settled(boxes, f"/api/player?where=room&id={id_of(red, 'Ann')}")
    assert sorted(dot["average"] for dot in ann["form"]["dots"]) == [0, 34, 43]
    assert ann["form"]["best_turn"]["score"] == 0
    assert [(r["name"], r["won"], r["lost"]) for r in ann["rivals"]] == [("Raj", 2, 1)]


def test_an_all_play_match_counts_once(linked):
    boxes = linked("Red", ["Ann"]), linked("Blue", ["Raj"])
    gather(boxes)
    play_out(boxes)
    lines = lines_of(settled(boxes))
    assert [turns for turns, *_ in lines.values()] == [1, 1]
    assert sum(wins for *_, wins in lines.values()) == 1
    ann = settled(boxes, "/api/player?where=room&id=aaaaaaaaaaaa")
    assert [(r["matches"], r["won"] + r["lost"]) for r in ann["rivals"]] == [(1, 1)]


def test_rules_and_evenings_that_only_another_box_has_played_are_shown(linked):
    _, blue = boxes = linked("Red"), linked("Blue")
    blue.choose("Two dice")
    blue.tap()
    lift_all(blue)
    a_match(blue, 34, 40)
    room = settled(boxes, f"{ROOM}&period=all")
    assert [each["label"] for each in room["boards"]] == ["Two dice, 1 round"]
    assert (list(lines_of(room)), len(room["evenings"])) == (["Ann", "Raj"], 1)


def test_the_page_is_told_which_boxes_are_missing_and_why(linked, hub):
    red, blue, green = linked("Red"), linked("Blue"), linked("Green")
    a_match(blue, 34, 40)
    assert settled([red, blue, green])["turns"] == 2
    green.close()
    say(hub, "box/Old", presence={"online": True, "life": "of-the-first-release"})
    with cut_off(hub, "Blue"):
        room = once(
            [red], lambda found: found["room"]["boxes"]["Blue"] == "silent" and not found["turns"]
        )
    assert room["room"]["boxes"] == {
        "Red": "counted", "Blue": "silent", "Green": "off", "Old": "too-old",
    }  # fmt: skip
    once([red, blue], lambda found: found["turns"] == 2)


def test_no_name_is_sent_so_an_erased_player_cannot_come_back(linked, hub):
    red, blue = boxes = linked("Red"), linked("Blue")
    a_match(blue, 34, 40)
    sent = overhear(hub, "shutbox/main/sums/Red/+")
    edit(red, "UPDATE players SET erased = 1, name = '', key = '', clock = 9 WHERE name = 'Raj'")
    assert list(lines_of(settled(boxes))) == ["Ann", ""]
    assert sent
    assert "Raj" not in json.dumps(sent)


def test_a_full_roster_comes_in_parts_over_a_bad_network(linked, hub, bad_network):
    red, blue = boxes = linked("Red"), linked("Blue")
    a_match(blue, 34, 40)
    a_match(blue, 34, 40)
    crowd = "WITH RECURSIVE crowd(n) AS (SELECT 3 UNION SELECT n + 1 FROM crowd WHERE n < 2000)"
    seats = f"""{crowd} INSERT INTO seats SELECT 1, n, 'Guest ' || n, 1, 0, NULL, '',
        1, 40, 40, 0, 1 / 3.0, 0, printf('%012d', n), NULL FROM crowd"""
    roster = f"""{crowd} INSERT OR IGNORE INTO players (id, clock, stamp, name, key, born)
        SELECT printf('%012d', n), 1, 1, 'Guest ' || n, 'guest ' || n, n FROM crowd"""
    edit(red, roster)
    edit(blue, roster, seats)
    sent = overhear(hub, "shutbox/main/sums/Red/+")
    room = once(boxes, lambda found: found["turns"])
    assert (room["turns"], len(room["players"]) + room["more_players"]) == (2002, 2000)
    assert max(message["sums"]["parts"] for message in sent) > 1
    assert max(len(json.dumps(message)) for message in sent) <= messages.MOST_BYTES


def test_many_pages_do_not_flood_the_room_and_none_ask_nothing_of_it(linked, hub):
    red, blue = boxes = linked("Red"), linked("Blue")
    asked = overhear(hub, "shutbox/main/inquiry/+")
    until(boxes, lambda: "Blue" in room_of(red))
    records(red)
    red.wait(5)
    assert asked == []
    for day in [1] * 20 + list(range(1, 21)):
        records(red, f"where=room&period=2030-03-{day:02}")
        for box in blue, red:
            box.wait(0.05)
    periods = [message["inquiry"]["period"] for message in asked]
    assert len(set(periods)) == len(periods) <= inquiries.MOST_WHILE_FRESH


@pytest.mark.parametrize(
    ("text", "standing", "names"),
    [
        ("[1", "silent", []),
        ('{"lines":7}', "silent", []),
        (
            """{"played":[["rounds=1",1,0],["flips=later rounds=1",9,0]],"evenings":[[0]],
                "dice":[[9,9,1]],"later":1,"lines":[["","Raj",1,9,9,0,0,null,"later"],
                ["","Odd",1,8,8,0,0,null],["\\ud800","",1,9,9,0,0,0],["x","",0,NaN,9,0,0,0],7]}""",
            "counted",
            ["Odd", ""],
        ),
    ],
)
def test_a_reply_of_any_kind_costs_no_page(linked, hub, text, standing, names):
    red, asked = linked("Red"), overhear(hub, "shutbox/main/inquiry/+")
    say(hub, "box/Odd", presence={"online": True, "life": "call-odd"})
    for _ in range(3):
        red.wait(0.1)
        room = records(red, "where=room")
        red.wait(0.1)
        for message in asked:
            part = {"number": message["inquiry"]["number"], "edition": 1, "part": 1, "parts": 1}
            say(hub, "sums/Red/Odd", sums=part | {"text": text})
    assert (room["room"]["boxes"]["Odd"], list(lines_of(room))) == (standing, names)
