"""A match whose sheet is too long for one message."""

import pytest

from linking import cut_off, gather, is_over, overhear, play_turns, say, standings, until
from playing import each, faults, lift_all, phase, text
from shutbox_firmware import codec
from shutbox_firmware.link import messages


def pass_a_round(boxes, *scores):
    for box, points in zip(boxes, scores, strict=True):
        play_turns(box, points)
    until(boxes, lambda: all(phase(box) == "result" for box in boxes))
    for box in boxes:
        box.wait(0.6)
        box.tap()


def test_it_is_finished_and_a_box_that_was_away_catches_up(table, hub, monkeypatch, caplog):
    monkeypatch.setattr(messages, "MOST_BYTES", 1800)  # about thirty turns
    red, blue, green = boxes = table(3, "rounds = 25")
    gather(boxes)
    excerpts = overhear(hub, "shutbox/main/excerpt/Red")
    with cut_off(hub, "Green"):
        red.choose("Leave", "Green", confirm=True)
        for _ in range(24):
            pass_a_round([red, blue], 43, 40)
        blue.power_cycle()
        blue.tap()
        play_turns(red, 43)
        play_turns(blue, 40)
    until(boxes, lambda: all(map(is_over, boxes)))
    assert each(red, "total") == [1075, 1000, 0]
    assert standings(red) == standings(blue) == standings(green)
    assert {1, 11, 21} <= {message["excerpt"]["first"] for message in excerpts}
    assert "Dropped" not in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("guest_is_older", [False, True])
def test_forty_seats_pass_the_real_limit(table, hub, guest_is_older):
    """Five boxes' results come as messages, and the host gives up each of its own turns."""
    [red] = table(1, "rounds = 40")
    sheets = overhear(hub, "shutbox/main/sheet/Red")
    excerpts = overhear(hub, "shutbox/main/excerpt/Red")
    red.choose("All-play")
    key = sheets[-1]["sheet"]["key"]
    seats = {f"Table {n}": range(2 + 8 * n, min(10 + 8 * n, 41)) for n in range(5)}

    def guests_send(round_=None):
        for box, own in seats.items():
            names = [f"{'🎲' * 17} {seat}" for seat in own]
            results = [{"round": round_, "seat": n, "open": [*range(1, 10)]} for n in own if round_]
            say(hub, f"request/Red/{box}", request={"key": key, "names": names, "results": results})
        red.wait(0.6)

    guests_send()
    if guest_is_older:
        say(hub, "box/Table 3", presence={"online": True, "life": "0123456789abcdef"})
    red.tap()
    for round_ in range(1, 36):
        lift_all(red)
        play_turns(red, 43)
        guests_send(round_)
        red.wait(0.6)
        red.tap()
    assert len(sheets[-1]["sheet"]["results"]) > 1000
    assert excerpts[-1]["excerpt"]["sheet"]["results"][-1]["round"] == 35
    say(hub, "behind/Red/Table 0", behind={"key": key, "round": 1})
    red.wait(0.1)
    assert len(excerpts[-1]["excerpt"]["sheet"]["results"]) == 400
    assert len(codec.dumps(excerpts[-1]).encode()) < messages.MOST_BYTES
    assert ("Table 3 has an older shutbox" in faults(red)) is guest_is_older
    assert ("Drop the old box" in text(red)) is guest_is_older
