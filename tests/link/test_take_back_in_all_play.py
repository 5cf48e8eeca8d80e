import pytest

from linking import gather, play_out, standings, until
from playing import each, faults, lift_all, phase, take_back, text, why_it_is_final


@pytest.mark.parametrize("who", [0, 1], ids=["host", "guest"])
def test_a_move_can_be_taken_back_but_not_a_result(table, who):
    boxes = table(2, 'dice = "real"')
    gather(boxes)
    box, other = boxes[who], boxes[1 - who]
    for lid in 2, 7:
        box.shut(lid)
        box.tap()
    take_back(box)
    box.lift(7)
    box.tap()
    box.tap()
    box.tap()  # to move on from the score
    assert "went to the other boxes" in why_it_is_final(box)
    until(boxes, lambda: each(other, "scores")[who] == [43])


def test_the_hold_at_carry_on_asks_first_at_the_host_alone(table):
    red, blue = boxes = table(2)
    gather(boxes)
    for box in boxes:
        box.power_cycle()
        box.hold()
    assert (phase(red), phase(blue)) == ("confirm", "lobby")
    assert "on every box?" in text(red)
    red.hold()
    assert phase(red) == "ready"


@pytest.mark.parametrize("who", [0, 1], ids=["host", "guest"])
def test_a_match_that_was_ended_by_a_slip_is_played_out(table, who):
    boxes = table(2, "rounds = 1")
    gather(boxes)
    boxes[who].choose("New")
    boxes[who].tap()
    if who == 0:
        until(boxes, lambda: "is away" in faults(boxes[1]))
    take_back(boxes[who])
    lift_all(boxes[who])
    play_out(boxes)
    assert standings(boxes[0]) == standings(boxes[1])
    assert [faults(box) for box in boxes] == ["", ""]
