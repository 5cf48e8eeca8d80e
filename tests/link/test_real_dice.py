"""A score with real dice leaves its box only once the time to correct it has passed."""

import pytest

from competing import ONE_ROUND, begin, champion, night, start, up
from linking import gather, is_over, standings, until, wait
from playing import each, faults, lift_all, phase, text

REAL = 'dice = "real"\n'
HOST_AND_GUEST = pytest.mark.parametrize("who", [0, 1], ids=["host", "guest"])


def play_by_the_lids(box, *lids):
    """Shut a lid for each throw, and lift them all when stuck."""
    for lid in lids:
        box.shut(lid)
        box.wait(2.5)
    lift_all(box)


def correct_to(box, points):
    box.tap()
    assert f"score {points}?" in text(box)
    box.tap()


@HOST_AND_GUEST
def test_a_turn_reaches_the_other_box_eight_seconds_after_the_lids_are_lifted(table, who):
    boxes = table(2, REAL)
    gather(boxes)
    play_by_the_lids(boxes[who], 2, 9)
    wait(boxes, 7)
    assert "Wrong? Tap" in text(boxes[who])
    assert each(boxes[1 - who], "scores") == [[], []]
    wait(boxes, 2)
    assert [each(box, "scores")[who] for box in boxes] == [[34], [34]]
    assert phase(boxes[who]) == "waiting"


@HOST_AND_GUEST
def test_the_corrected_score_is_the_one_that_is_sent(table, who):
    boxes = table(2, REAL)
    gather(boxes)
    play_by_the_lids(boxes[who], 2, 9)
    wait(boxes, 6)
    correct_to(boxes[who], 43)
    wait(boxes, 6)
    assert each(boxes[1 - who], "scores") == [[], []]
    wait(boxes, 3)
    assert [each(box, "scores")[who] for box in boxes] == [[43], [43]]


@pytest.mark.parametrize("choice", ["New", "Drop Blue"])
@HOST_AND_GUEST
def test_a_turn_is_kept_if_the_match_is_cut_short_before_it_is_sent(table, who, choice):
    boxes = table(2, REAL)
    gather(boxes)
    play_by_the_lids(boxes[who], 2, 9)
    if who:
        boxes[who].tap()  # The question holds the turn back until the host's news has come.
    boxes[0].choose(choice, confirm=True)
    wait(boxes, 20)
    [turn] = boxes[who]._service.referee.game.match.turns
    assert sum(turn.open) == 34


def test_nothing_is_sent_while_the_question_is_open(table):
    red, blue = boxes = table(2, REAL)
    gather(boxes)
    play_by_the_lids(blue, 2, 9)
    blue.tap()
    wait(boxes, 10)
    assert (phase(blue), each(red, "scores")) == ("confirm", [[], []])


def test_a_turn_that_loses_power_before_it_is_sent_is_sent_afterwards(table):
    red, blue = boxes = table(2, REAL)
    gather(boxes)
    play_by_the_lids(blue, 2, 9)
    blue.power_cycle()
    blue.tap()
    wait(boxes, 9)
    assert each(red, "scores") == [[], [34]]


def test_a_whole_all_play_match_needs_no_taps(table):
    red, blue = boxes = table(2, f"{REAL}rounds = 2", players=2)
    gather(boxes)
    for _ in range(2):
        for box, lid in (red, 9), (blue, 7), (red, 5), (blue, 3):
            play_by_the_lids(box, 2, lid)
            box.wait(2)
        wait(boxes, 8)
    assert all(map(is_over, boxes))
    assert each(red, "scores") == [[34, 34], [38, 38], [36, 36], [40, 40]]
    assert standings(red) == standings(blue)
    assert (red.status()["winners"], faults(red), faults(blue)) == ([1], "", "")


@pytest.mark.parametrize("is_corrected", [False, True], ids=["as it was taken", "corrected"])
def test_a_competitions_deciding_turn_waits_as_long(linked, is_corrected):
    red, blue = boxes = linked("Red", ONE_ROUND + REAL), linked("Blue", ONE_ROUND + REAL)
    red.tap()  # A box that is busy gets no match.
    start(red, "knockout", "Ann", "Bo")
    until(boxes, lambda: up(blue))
    first, second = up(blue)
    begin(blue)
    play_by_the_lids(blue, 2, 5)
    blue.wait(2)
    play_by_the_lids(blue, 2, 9)
    if is_corrected:
        wait(boxes, 6)
        correct_to(blue, 43)
    wait(boxes, 7)
    assert (night(red)["done"], champion(red)) == (0, None)
    wait(boxes, 3)
    assert champion(red) == (first if is_corrected else second)
    assert each(blue, "total") == [38, 43 if is_corrected else 34]
