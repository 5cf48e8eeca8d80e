"""Several boxes and one match, over the transport that needs no broker."""

import json

import pytest

from linking import cut_off, gather, is_over, overhear, play_out, play_turns, standings, until, wait
from playing import each, lift_all, phase, score, text, throw
from shutbox.rules import Rules
from shutbox.variants import GAMES
from shutbox_firmware.link.messages import VERSION
from shutbox_firmware.store.saver import Saver


@pytest.mark.parametrize(
    "game",
    [
        *({"name": name, "rounds": 2} for name in GAMES),
        {"ends": "target", "target": 30, "chips": "difference"},
    ],
    ids=str,
)
@pytest.mark.slow
def test_every_game_and_ending_on_a_bad_network(table, bad_network, game):
    boxes = table(3, "\n".join(f"{key} = {value!r}" for key, value in game.items()))
    gather(boxes)
    made = play_out(boxes, Rules.named(**{"name": "classic"} | game))
    assert all(standings(box) == standings(boxes[0]) for box in boxes)
    assert dict(enumerate(each(boxes[0], "scores"), 1)) == made
    assert sum(each(boxes[0], "chips")) == 0


def test_each_box_plays_its_own_seats_and_the_result_waits_for_the_last(table):
    red, blue = boxes = table(2, "rounds = 1", players=2)
    gather(boxes)
    assert each(blue, "name") == ["Red 1", "Red 2", "Blue 1", "Blue 2"]
    assert red.status()["player"] == 1
    assert blue.status()["player"] == 3
    play_turns(blue, 40, 34)
    play_turns(red, 43)
    until(boxes, lambda: "Waiting for Red" in text(blue) and each(red, "total")[3])
    score(red, 34)
    lift_all(red)
    until(boxes, lambda: "It's a tie" in text(blue) and "It's a tie" in text(red))
    for box, points in (red, 38), (blue, 36):
        box.wait(0.6)
        box.tap()
        score(box, points)
        lift_all(box)
    until(boxes, lambda: all(map(is_over, boxes)))
    assert red.status()["winners"] == blue.status()["winners"] == [4]


def test_the_host_drops_a_box_that_has_gone(table):
    red, blue, green = table(3, "rounds = 2")
    gather([red, blue, green])
    green.close()
    play_turns(red, 34)
    play_turns(blue, 40)
    until([red, blue], lambda: "Waiting for Green" in text(red))
    red.choose("Drop Green")
    assert "Drop Green for good?" in text(red)
    red.tap()
    play_out([red, blue])
    assert standings(red) == standings(blue)
    assert each(blue, "out") == [False, False, True]


def test_a_box_that_is_dropped_in_mid_throw_is_told(table):
    red, blue = boxes = table(2)
    gather(boxes)
    throw(blue, 4, 4)
    red.choose("Drop Blue")
    red.tap()
    until(boxes, lambda: all(map(is_over, boxes)))
    assert blue.status()["winners"] == [1]


def test_an_offer_can_be_declined(table):
    red, blue = boxes = table(2)
    red.choose("All-play")
    until(boxes, lambda: "Join Red?" in text(blue))
    red.tap()
    assert phase(red) == "waiting"
    blue.hold()
    blue.tap()
    assert phase(blue) == "ready"
    assert each(blue, "name") == ["P1"]


def test_an_offer_can_be_missed(table):
    red, blue, green = boxes = table(3)
    gather([red, blue])
    until(boxes, lambda: "Join" not in text(green))
    green.tap()
    assert phase(green) == "ready"
    assert each(green, "name") == ["P1"]
    assert each(red, "name") == ["Red", "Blue"]


def test_a_box_that_joins_as_the_match_begins_goes_back_to_its_lobby(table, network, monkeypatch):
    red, blue, green = boxes = table(3)
    red.choose("All-play")
    for guest in blue, green:
        until(boxes, lambda guest=guest: "Join Red?" in text(guest))
        guest.wait(0.6)
    blue.tap()
    until(boxes, lambda: "2 boxes" in text(red))
    with monkeypatch.context() as losing_messages:
        losing_messages.setattr(network, "publish", lambda *message: None)
        green.tap()
    red.tap()
    assert "Joining" in text(green)
    until(boxes, lambda: phase(green) == "lobby")
    assert each(red, "name") == ["Red", "Blue"]


def test_guests_are_told_when_the_host_has_left(table):
    red, blue = boxes = table(2)
    gather(boxes)
    red.choose("New")
    red.tap()
    until(boxes, lambda: "Host is away" in text(blue))


def test_a_turn_is_not_sent_until_it_is_saved(table, network, monkeypatch):
    _, blue = boxes = table(2)
    gather(boxes)
    requests = overhear(network, "shutbox/main/request/Red/Blue")
    throw(blue, 4, 4)
    blue.choose("Give up")
    with monkeypatch.context() as slow:
        slow.setattr(Saver, "step", lambda *_: 0.1)
        blue.tap()
        blue.wait(1)
        assert phase(blue) == "dead"
        assert not any(message["request"]["results"] for message in requests)
    blue.wait(0.2)
    assert requests[-1]["request"]["results"] == [
        {"round": 1, "seat": 2, "open": list(range(1, 10))}
    ]


def test_two_boxes_with_one_name_are_told(table):
    boxes = table(2, names=["Red", "Red"])
    until(boxes, lambda: "Another box is called Red." in boxes[0].status()["faults"])


def request(key, name="Blue", **result):
    result = {"round": 1, "seat": 2, "open": []} | result
    return {"v": VERSION, "request": {"key": key, "guests": [{"name": name}], "results": [result]}}


ONLINE = {"online": True, "session": ""}
NOBODY = {"gathering": False, "seats": [], "results": []}
BAD = {
    "noise": ("request/Red/Blue", lambda key: b"\xff\x00"),
    "too big": ("box/Pink", lambda key: b" " * 70_000),
    "too deep": ("box/Pink", lambda key: b"[" * 60_000),
    "another version": ("request/Red/Blue", lambda key: request(key) | {"v": VERSION + 1}),
    "another's seat": ("request/Red/Blue", lambda key: request(key, seat=1)),
    "no such seat": ("request/Red/Blue", lambda key: request(key, seat=0)),
    "no such lid": ("request/Red/Blue", lambda key: request(key, open=[13])),
    "a name with no id": ("request/Red/Blue", lambda key: request(key, name="Ann")),
    "a missing piece": ("request/Red/Blue", lambda key: b"piece 2 2 }"),
    "a garbled piece": ("request/Red/Blue", lambda key: b"piece one"),
    "a bad cursor": ("fetch/Red/Blue", lambda key: {"v": VERSION, "fetch": {"after": {"seq": -1}}}),
    "a bad name": ("box/<b>", lambda key: {"v": VERSION, "status": ONLINE}),
    "no seats": ("sheet/Red", lambda key: {"v": VERSION, "sheet": NOBODY | {"key": key}}),
}  # fmt: skip


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_message_is_dropped_with_a_line_in_the_log(table, network, caplog, kind):
    boxes = table(2)
    sheets = overhear(network, "shutbox/main/sheet/Red")
    gather(boxes)
    before = [box.status() for box in boxes]
    topic, make = BAD[kind]
    message = make(sheets[-1]["sheet"]["key"])
    for _ in range(30):
        network.publish(
            f"shutbox/main/{topic}",
            message if type(message) is bytes else json.dumps(message).encode(),
        )
    for box in boxes * 2:
        box.wait(0.5)
    assert [box.status() for box in boxes] == before
    assert 1 <= caplog.text.count("Dropped a message") <= 20


@pytest.mark.parametrize("game", ["rounds = 1", 'ends = "knockout"\ntarget = 40'])
def test_dropping_the_box_that_has_everybody_still_in(table, game):
    red, blue = boxes = table(2, game, players=2)
    gather(boxes)
    play_turns(red, 43, 40)
    play_turns(blue, 34, 34)
    until(boxes, lambda: phase(red) == "result")
    red.choose("Drop Blue")
    red.tap()
    until(boxes, lambda: red.status()["winners"] == blue.status()["winners"] == [2])


def test_a_drop_that_comes_after_the_end_changes_nothing(table):
    red, blue = boxes = table(2, "rounds = 1")
    gather(boxes)
    play_turns(red, 43)
    red.choose("Drop Blue")
    play_turns(blue, 34)
    until(boxes, lambda: is_over(blue))
    red.tap()
    assert standings(red) == standings(blue)


def test_a_guest_that_was_away_gets_the_result_after_the_host_has_moved_on(table, network):
    red, blue = boxes = table(2, "rounds = 1")
    gather(boxes)
    play_turns(blue, 34)
    until(boxes, lambda: each(red, "total") == [0, 34])
    with cut_off(network, "Blue"):
        play_turns(red, 43)
        red.tap()
        red.tap()
        red.power_cycle()
    until(boxes, lambda: is_over(blue))
    assert each(blue, "total") == [43, 34]


def test_a_guest_that_finishes_last_is_still_told_that_the_host_is_away(table):
    red, blue = boxes = table(2, "rounds = 1")
    gather(boxes)
    play_turns(red, 43)
    until(boxes, lambda: each(blue, "total") == [43, 0])
    red.close()
    play_turns(blue, 34)
    assert "Host is away" in text(blue)


def test_joining_again_with_more_players_leaves_no_phantom_seats(table):
    red, blue = boxes = table(2, "rounds = 1", names=["Mrs Patel Table A 12", "Blue"], players=2)
    red.choose("All-play")
    for players in 1, 5:
        until(boxes, lambda: "Yes: tap" in text(blue))
        blue.wait(0.6)
        lift_all(blue)
        blue.shut(players)
        blue.tap()
        until(boxes, lambda: "You are in" in text(blue))
        blue.choose("New") if players == 1 else blue.power_cycle()
        blue.tap()
    red.tap()
    play_out(boxes)
    assert standings(red) == standings(blue)


def test_declining_one_offer_brings_up_the_next(table):
    red, blue, green = boxes = table(3)
    for host in red, blue:
        host.hold() if "Join" in text(host) else None
        host.choose("All-play")
        until(boxes, lambda: all("Join" in text(b) or phase(b) == "waiting" for b in boxes))
    until(boxes, lambda: "Join Blue?" in text(green))
    green.hold()
    assert "Join Red?" in text(green)


def test_all_play_gives_sailors_equal_turns_since_the_boxes_play_at_once(table):
    red, blue = boxes = table(2, 'ends = "last-standing"\ntarget = 30')
    gather(boxes)
    play_turns(red, 34)
    wait(boxes, 2)
    assert (phase(blue), blue.status()["winners"]) == ("ready", [])
    play_turns(blue, 40)
    until(boxes, lambda: red.status()["winners"] == [1])
