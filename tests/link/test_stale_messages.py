"""What a broker remembers, or a network delivers late, misleads nobody and costs no turn."""

import sqlite3
from contextlib import closing
from dataclasses import asdict

import pytest

from linking import cut_off, gather, is_over, overhear, play_turns, say, until, wait
from playing import each, faults, phase, start_and_throw, text
from shutbox.rules import Rules
from shutbox_firmware.features.allplay.offer_filter import OfferFilter
from shutbox_firmware.link.transport import InProcess, Listener
from storing import past, query
from visiting import WEB, room_of


def offer_from(host, key="k", count=0, classroom=None, **rules):
    offer = {"key": key, "host": host, "rules": asdict(Rules()) | rules, "classroom": classroom}
    return {
        "online": True,
        "session": "earlier",
        "count": count,
        "match": key,
        "host": host,
        "offer": offer,
    }


@pytest.fixture
def watcher(make_box, network):
    return lambda: make_box(f'{WEB}[link]\nname = "Wall"', _transport=lambda: InProcess(network))


@pytest.mark.parametrize("step", [1, -1], ids=["in order", "backwards"])
def test_all_that_a_box_said_comes_again(table, network, step):
    said = []
    topics = [f"shutbox/main/{kind}/Red" for kind in ("box", "card", "sheet")]
    network.join(Listener(topics, lambda *message: said.append(message), lambda _: None))
    red, blue = boxes = table(2)
    gather(boxes)
    play_turns(red, 34)
    wait(boxes, 1)
    before = [box.status() for box in boxes]
    for topic, payload, _ in said[::step]:
        network.publish(topic, payload)
        wait(boxes, 1)
        assert faults(red) == faults(blue) == ""
    wait(boxes, 10)
    assert [each(box, "total") for box in boxes] == [[34, 0]] * 2
    assert [phase(box) for box in boxes] == [status["phase"] for status in before]


def test_a_will_that_comes_after_its_box_has_started_again_is_put_right(table, network, watcher):
    statuses = overhear(network, "shutbox/main/box/Red")
    red, blue = boxes = table(2)
    gather(boxes)
    red.power_cycle()
    red.tap()
    wait(boxes, 1)
    [will] = [message for message in statuses if not message["status"]["online"]]
    say(network, "box/Red", retain=True, **will)
    for _ in range(10):
        wait(boxes, 1)
        assert faults(red) == faults(blue) == ""
    assert statuses[-1]["status"]["online"]


def test_a_box_that_only_the_broker_remembers_is_off_and_offers_nothing(network, watcher):
    say(network, "box/Red", retain=True, status=offer_from("Red") | {"lids": 9})
    wall = watcher()
    wall.wait(10)
    assert not room_of(wall)["Red"]["online"]
    assert "Join" not in text(wall)


def test_a_hub_whose_address_is_not_a_url_is_not_linked_to(network, watcher):
    wall = watcher()
    status = {"online": True, "session": "1", "is_hub": True, "address": "javascript:alert(1)"}
    say(network, "box/Red", status=status)
    wall.wait(1)
    assert "Red" not in room_of(wall)


def test_a_twin_is_told_of_until_it_goes(table):
    one, other = boxes = table(2, names=["Red", "Red"])
    wait(boxes, 30)
    assert faults(one) == faults(other) == "Another box is called Red."
    other.close()
    one.wait(1)
    assert faults(one) == ""


@pytest.fixture
def after_a_match(table, network, tmp_path):
    """Blue, in its lobby after Red's match and one of its own; its store; and Red's match's key."""
    red, blue = boxes = table(2, "rounds = 1")
    gather(boxes)
    play_turns(red, 43)
    play_turns(blue, 34)
    until(boxes, lambda: is_over(blue))
    red.close()
    blue.wait(0.6)
    blue.tap()
    start_and_throw(blue, 4, 4)
    blue.choose("New", confirm=True)
    [(key,)] = query(tmp_path / "box1", "SELECT key FROM matches WHERE id = 1")
    return blue, tmp_path / "box1", key


def test_an_offer_of_a_match_that_was_played_is_not_shown(after_a_match, network):
    blue, _, key = after_a_match
    blue.power_cycle()
    say(network, "box/Red", status=offer_from("Red", key))
    blue.wait(3)
    assert "Join" not in text(blue)


def test_joining_it_all_the_same_loses_nothing(after_a_match, network, monkeypatch):
    blue, state, key = after_a_match
    before = past(state), query(state, "SELECT * FROM seats WHERE match = 1")
    monkeypatch.setattr(OfferFilter, "_is_new", lambda *_: True)  # as when the disk cannot be read
    say(network, "box/Red", retain=True, status=offer_from("Red", key))
    blue.wait(1)
    blue.tap()
    blue.power_cycle()
    blue.tap()
    assert phase(blue) == "waiting"
    assert faults(blue) == ""
    assert (past(state), query(state, "SELECT * FROM seats WHERE match = 1")) == before
    assert query(state, "SELECT winner FROM matches WHERE id = 1") == [(2,)]


def test_a_turn_that_came_too_late_for_the_host_stays_in_the_history(table, network, tmp_path):
    red, blue, green = boxes = table(3, "rounds = 1")
    gather(boxes)
    with cut_off(network, "Green"):
        red.choose("Drop Green", confirm=True)
        play_turns(green, 34)
    play_turns(blue, 40)
    play_turns(red, 43)
    until(boxes, lambda: all(map(is_over, boxes)))
    for _ in "before", "after a power cut":
        assert each(green, "total") == each(red, "total") == [43, 40, 0]
        assert faults(green) == ""
        green.power_cycle()
    assert query(tmp_path / "box2", "SELECT score FROM turns WHERE seat = 3") == [(34,)]


def test_a_sheet_that_has_forgotten_everything_removes_nothing(table, network, tmp_path):
    sheets = overhear(network, "shutbox/main/sheet/Red")
    red, blue = boxes = table(2)
    gather(boxes)
    play_turns(red, 43)
    play_turns(blue, 34)
    until(boxes, lambda: phase(blue) == "result")
    red.close()
    before = past(tmp_path / "box1")
    sheet = sheets[-1]["sheet"] | {"results": []}
    sheet["seats"][1]["left"] = 1
    say(network, "sheet/Red", sheet=sheet)
    blue.wait(1)
    assert past(tmp_path / "box1") == before


CLASS = {"level": "pips", "team": False, "lesson": 7}


@pytest.mark.parametrize(
    "odd",
    [
        {"rounds": 10**200},
        {"rounds": 51},
        {"target": 10_000},
        {"outright": "no"},
        {"tiles": 2},
        {"key": ""},
        {"classroom": CLASS, "dice": "real"},
        {"classroom": CLASS, "chips": "pot"},
        {"classroom": CLASS | {"lesson": 1000}},
        {"classroom": CLASS | {"game": 10**200}},
    ],
    ids=lambda odd: f"{odd!s:.40}",
)
def test_an_offer_is_checked_as_the_file_is(table, network, odd):
    [blue] = table(1, names=["Blue"])
    say(network, "box/Red", status=offer_from("Red", **odd))
    blue.wait(1)
    assert "Join" not in text(blue)
    say(network, "box/Red", status=offer_from("Red", count=1, rounds=50, classroom=CLASS))
    blue.wait(1)
    assert "Join Red? Classic, 50 rounds" in text(blue)


def test_a_host_that_is_put_back_from_a_backup_is_found_out(table, tmp_path):
    red, blue = boxes = table(2, "rounds = 2")
    gather(boxes)
    with closing(sqlite3.connect(tmp_path / "box0/shutbox.db")) as store:
        backup = sqlite3.connect(":memory:")
        store.backup(backup)
        play_turns(red, 34)
        until(boxes, lambda: each(blue, "total") == [34, 0])
        backup.backup(store)
    red.power_cycle()
    red.tap()
    assert faults(blue) == ""
    play_turns(red, 40)
    until(boxes, lambda: "The host has other scores" in faults(blue))
    assert "Scores differ" in text(blue)
