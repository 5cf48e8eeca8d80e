"""Long matches, and messages that are too long for one packet."""

import pytest

from linking import cut_off, gather, is_over, play_turns, say, standings, until, wait
from playing import LONGEST_NAME, each, faults, lift_all, phase, text
from recording import records
from shutbox_firmware.link import messages
from shutbox_firmware.link.transport import Listener
from visiting import first_event


def pass_a_round(boxes, *scores):
    for box, points in zip(boxes, scores, strict=True):
        play_turns(box, points)
    until(boxes, lambda: all(phase(box) == "result" for box in boxes))
    for box in boxes:
        box.wait(0.6)
        box.tap()


def packets_on(network, topic):
    heard = []
    network.join(Listener([topic], lambda _, payload, __: heard.append(payload), lambda _: None))
    return heard


@pytest.mark.slow
def test_it_is_finished_and_a_box_that_was_away_catches_up(table, network, monkeypatch, caplog):
    monkeypatch.setattr(messages, "MOST_BYTES", 900)  # This is about fifteen turns.
    red, blue, green = boxes = table(3, "rounds = 15")
    gather(boxes)
    packets = packets_on(network, "shutbox/main/sheet/Red")
    with cut_off(network, "Green"):
        red.choose("Drop Green", confirm=True)
        for _ in range(14):
            pass_a_round([red, blue], 43, 40)
        blue.power_cycle()
        blue.tap()
        play_turns(red, 43)
        play_turns(blue, 40)
    until(boxes, lambda: all(map(is_over, boxes)))
    assert each(red, "total") == [645, 600, 0]
    assert standings(red) == standings(blue) == standings(green)
    assert packets[-1].startswith(b"piece")
    assert "Dropped" not in caplog.text


def test_a_long_match_reaches_the_hub_though_some_of_its_pieces_are_lost(
    linked, network, monkeypatch
):
    monkeypatch.setattr(messages, "MOST_BYTES", 900)
    red, blue = boxes = linked("Red"), linked("Blue", "[game]\nplayers = 1\nrounds = 30")
    with cut_off(network, "Blue"):
        blue.tap()
        for _ in range(30):
            play_turns(blue, 43)
            blue.wait(0.6)
            blue.tap()
    publish, to_lose = network.publish, [b"piece 3 ", b"piece 1 ", b"piece 2 "]

    def lossy(topic, payload, retain=False):
        if topic.endswith("batch/Red/Blue") and to_lose and payload.startswith(to_lose[0]):
            del to_lose[0]
        else:
            publish(topic, payload, retain)

    monkeypatch.setattr(network, "publish", lossy)
    until(boxes, lambda: records(red)["turns"] == 30)
    assert (to_lose, faults(red)) == ([], "")


@pytest.mark.slow
def test_forty_seats_with_the_longest_names_pass_the_real_limit(linked, network, caplog):
    """Five boxes' results come as messages, and two real boxes play the other seats."""
    one = "[game]\nplayers = 1\nrounds = 30"
    red, blue = boxes = linked("Red", one), linked("Blue", one)
    packets = packets_on(network, "shutbox/main/sheet/Red")
    red.choose("All-play")
    until(boxes, lambda: "Join Red?" in text(blue))
    blue.wait(0.6)
    blue.tap()
    until(boxes, lambda: "2 boxes" in text(red))
    key = red._service.referee.game.match.key
    seats = {f"Table {n}": range(3 + 8 * n, min(11 + 8 * n, 41)) for n in range(5)}
    names = {seat: f"{seat:02}{LONGEST_NAME[2:]}" for seat in range(3, 41)}

    def guests_send(round_=None):
        for box, own in seats.items():
            guests = [{"name": names[seat], "player": f"{seat:012}"} for seat in own]
            results = [{"round": round_, "seat": n, "open": [*range(1, 10)]} for n in own if round_]
            request = {"key": key, "guests": guests, "results": results}
            say(network, f"request/Red/{box}", request=request)
        red.wait(0.1)

    guests_send()
    red.tap()
    until(boxes, lambda: phase(blue) != "waiting")
    for round_ in range(1, 31):
        guests_send(round_)
        for box, points in (red, 43), (blue, 40):
            lift_all(box)
            play_turns(box, points)
        until(boxes, lambda: all(phase(box) == "result" for box in boxes))
        for box in boxes if round_ < 30 else ():
            box.wait(0.6)
            box.tap()
    wait(boxes, 2)
    assert standings(red) == standings(blue)
    assert (blue.status()["winners"], each(blue, "name")[2:]) == ([2], list(names.values()))
    assert packets[-1].startswith(b"piece")
    assert max(map(len, packets)) < messages.MOST_BYTES + 20
    shown = dict(first_event(blue, "/api/room")["matches"])["Red"]["lines"]
    assert {line["name"] for line in shown} == {"Red", "Blue", *names.values()}
    assert "Dropped" not in caplog.text


@pytest.mark.parametrize(
    ("longest", "too_long"),
    [
        ("rounds = 50", "rounds = 51"),
        ('ends = "target"\ntarget = 500', 'ends = "target"\ntarget = 600'),
    ],
)
def test_all_play_is_refused_for_a_game_that_is_too_long(linked, longest, too_long):
    red, blue = boxes = linked("Red", f"[game]\n{longest}"), linked("Blue", f"[game]\n{too_long}")
    with pytest.raises(ValueError, match="This game is too long"):
        blue.choose("All-play")
    gather(boxes)
    assert phase(red) == phase(blue) == "ready"
