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
from visiting import WEB, first_event, room_of


def offer_from(host, key="k", life="0123456789abcdef", classroom=None, **rules):
    """As a box says it that cannot answer calls."""
    offer = {"key": key, "host": host, "rules": asdict(Rules()) | rules, "classroom": classroom}
    return {"online": True, "life": life, "match": key, "host": host, "offer": offer}


@pytest.fixture
def watcher(make_box, hub):
    return lambda: make_box(f'{WEB}[link]\nname = "Wall"', _transport=lambda: InProcess(hub))


@pytest.mark.parametrize("retain", [False, True])
def test_all_that_a_box_said_before_its_restart_comes_again(table, hub, retain):
    said = []
    topics = [f"shutbox/main/{kind}/Red" for kind in ("box", "live", "sheet")]
    hub.join(Listener(topics, lambda *message: said.append(message), lambda _: None))
    red, blue = boxes = table(2)
    gather(boxes)
    red.power_cycle()
    red.tap()
    blue.power_cycle()
    blue.tap()
    wait(boxes, 1)
    for topic, payload in list(said):
        hub.publish(topic, payload, retain)
        wait(boxes, 2)
        assert faults(red) == faults(blue) == ""
    wait(boxes, 10)
    assert faults(red) == faults(blue) == ""


def test_a_late_presence_does_not_keep_a_box_online_that_is_off(table, hub, watcher):
    presences = overhear(hub, "shutbox/main/box/Red")
    [red], wall = table(1), watcher()
    until([red, wall], lambda: room_of(wall).get("Red", {}).get("online"))
    red.close()
    say(hub, "box/Red", retain=True, presence=presences[0]["presence"])
    wall.wait(8)
    assert not room_of(wall)["Red"]["online"]
    assert not room_of(watcher())["Red"]["online"]


def test_an_older_hosts_earlier_life_does_not_displace_it(table, hub):
    [blue] = table(1, names=["Blue"])
    earlier = {"online": True, "life": "earlier", "count": 3}
    for presence in earlier, {"online": False, "life": "earlier"}, offer_from("Red"):
        say(hub, "box/Red", presence=presence)
    blue.wait(1)
    blue.tap()
    say(hub, "box/Red", presence=earlier | {"count": 4})
    blue.wait(10)
    assert "Joining" in text(blue)
    assert faults(blue) == ""


def test_this_boxs_own_life_before_an_upgrade_is_a_twin_only_for_a_while(table, hub):
    [red] = table(1)
    say(hub, "box/Red", presence={"online": True, "life": "0123456789abcdef"})
    red.wait(1)
    assert "Another box is called Red" in faults(red)
    red.wait(12)
    assert faults(red) == ""


def test_a_twin_is_told_of_until_it_goes(table):
    one, other = boxes = table(2, names=["Red", "Red"])
    wait(boxes, 30)
    assert faults(one) == faults(other) == "Another box is called Red."
    other.close()
    one.wait(1)
    assert faults(one) == ""


def test_an_older_box_that_only_the_broker_knows_is_unconfirmed(hub, watcher):
    say(hub, "box/Red", retain=True, presence=offer_from("Red"))
    wall = watcher()
    wall.wait(10)
    assert not room_of(wall)["Red"]["online"]
    assert first_event(wall, "/api/room")["unconfirmed"] == ["Red"]
    assert "Join Red?" in text(wall)
    wall.tap()
    wall.wait(8)
    assert "Host is away" in text(wall)
    seat = {"name": "Red", "box": "Red"}
    say(hub, "sheet/Red", sheet={"key": "k", "gathering": True, "seats": [seat], "results": []})
    wall.wait(1)
    assert faults(wall) == ""
    assert room_of(wall)["Red"]["online"]


@pytest.fixture
def after_a_match(table, hub, tmp_path):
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


def test_an_offer_of_a_match_that_was_played_is_not_shown(after_a_match, hub):
    blue, _, key = after_a_match
    say(hub, "box/Red", retain=True, presence=offer_from("Red", key))
    blue.power_cycle()
    blue.wait(3)
    assert "Join" not in text(blue)


def test_joining_it_all_the_same_loses_nothing(after_a_match, hub, monkeypatch):
    blue, state, key = after_a_match
    before = past(state), query(state, "SELECT * FROM seats WHERE match = 1")
    monkeypatch.setattr(OfferFilter, "_is_new", lambda *_: True)  # as when the disk cannot be read
    say(hub, "box/Red", retain=True, presence=offer_from("Red", key))
    blue.wait(1)
    blue.tap()
    blue.power_cycle()
    blue.tap()
    assert phase(blue) == "waiting"
    assert faults(blue) == ""
    assert (past(state), query(state, "SELECT * FROM seats WHERE match = 1")) == before
    assert query(state, "SELECT winner FROM matches WHERE id = 1") == [(2,)]


def test_a_turn_that_came_too_late_for_the_host_stays_in_the_history(table, hub, tmp_path):
    red, blue, green = boxes = table(3, "rounds = 1")
    gather(boxes)
    with cut_off(hub, "Green"):
        red.choose("Leave", "Green", confirm=True)
        play_turns(green, 34)
    play_turns(blue, 40)
    play_turns(red, 43)
    until(boxes, lambda: all(map(is_over, boxes)))
    for _ in "before", "after a power cut":
        assert each(green, "total") == each(red, "total") == [43, 40, 0]
        assert faults(green) == ""
        green.power_cycle()
    assert query(tmp_path / "box2", "SELECT score FROM turns WHERE seat = 3") == [(34,)]


def test_a_sheet_that_has_forgotten_everything_removes_nothing(table, hub, tmp_path):
    sheets = overhear(hub, "shutbox/main/sheet/Red")
    red, blue = boxes = table(2)
    gather(boxes)
    play_turns(red, 43)
    play_turns(blue, 34)
    until(boxes, lambda: phase(blue) == "result")
    red.close()
    before = past(tmp_path / "box1")
    sheet = sheets[-1]["sheet"] | {"results": []}
    sheet["seats"][1]["left"] = 1
    say(hub, "sheet/Red", sheet=sheet)
    blue.wait(1)
    assert past(tmp_path / "box1") == before


CLASS = {"level": "pips", "team": False, "lesson": 7}


@pytest.mark.parametrize(
    "odd",
    [
        {"rounds": 10**200},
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
def test_an_offer_is_checked_as_the_file_is(table, hub, caplog, odd):
    [blue] = table(1, names=["Blue"])
    say(hub, "box/Red", presence=offer_from("Red", **odd))
    blue.wait(1)
    assert "Join" not in text(blue)
    assert "Dropped a message" in caplog.text
    say(hub, "box/Red", presence=offer_from("Red", rounds=9999, classroom=CLASS))
    blue.wait(1)
    assert "Join Red? Classic, 9999 rounds" in text(blue)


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
