"""Turns that start with lids shut, and the flips that practise arithmetic."""

import json

import pytest

from playing import each, lift_all, lit, over_time, phase, start_and_throw, text, throw
from shutbox.variants import FLIPS, STARTS
from shutbox_firmware.cli import main

ODDS = '[game]\nstart = "odds"\n'
ARITHMETIC = '[game]\nflips = "sum-difference-or-product"\n'
CLASS = '[table]\nmode = "class"\n'


def test_the_box_asks_for_the_other_lids_and_they_score_nothing(make_box):
    box = make_box(ODDS)
    box.tap()
    box.shut(9)
    assert (phase(box), box.status()["blinking"]) == ("lift", [9])
    box.lift(9)
    box.shut(2)
    box.tap()
    assert (phase(box), box.status()["blinking"]) == ("fix", [4, 6, 8])
    assert "To start, shut 4 6 8" in text(box)
    box.shut(4, 6, 8)
    assert (phase(box), box.status()["open"], lit(box)) == ("ready", [1, 3, 5, 7, 9], [2, 4, 6, 8])
    throw(box, 4, 4)
    box.lift(4)
    assert "Shut 4 again" in text(box)
    box.shut(4, 3, 5)
    throw(box, 1, 1)
    box.power_cycle()
    box.tap()
    assert (phase(box), each(box, "total")) == ("dead", [17, 0])
    box.lift(3, 5)
    assert (phase(box), box.status()["player"]) == ("ready", 2)


def test_with_real_dice_the_turn_begins_once_they_are_shut(make_box):
    box = make_box(ODDS + 'dice = "real"')
    box.tap()
    assert phase(box) == "fix"
    box.shut(2, 4, 6, 8)
    assert phase(box) == "choose"


def test_a_class_is_not_praised_for_the_lids_that_start_shut(make_box):
    box = make_box(ODDS + CLASS)
    box.tap()
    box.shut(2, 4, 6, 8)
    box.button_pin.drive_low()
    box.wait(0.1)
    box.button_pin.drive_high()
    box.wait(0.2)
    assert phase(box) == "rolling" and "Right" not in text(box)


def test_it_says_what_can_be_made_and_what_is_still_needed(make_box):
    box = make_box(ARITHMETIC)
    start_and_throw(box, 2, 5)
    assert "5+2, 5\u22122 or 5\xd72. Dice 2 and 5. Make 7, 3 or 10" in text(box)
    box.shut(4)
    assert "Need 3 or 6" in text(box)
    box.shut(8)
    assert "Too big" in text(box)
    box.lift(4, 8)
    box.shut(3)
    throw(box, 6, 6)
    box.shut(1, 2, 4, 5, 7, 8, 9)
    assert "7 lids" in text(box)
    throw(box, 5, 3)
    assert "Dice 5. Open lids cost 6" in text(box)


def test_a_near_miss_is_helped_towards_the_nearest_answer(make_box):
    box = make_box(ARITHMETIC + CLASS)
    start_and_throw(box, 6, 5)
    for lid in 9, 3:
        box.shut(lid)
        box.tap()
    box.wait(3)
    assert "Make 6+5" in text(box) and "Lift, then try lid 2" in text(box)


def test_the_marks_say_which_operation(make_box):
    box = make_box(ARITHMETIC + CLASS)
    start_and_throw(box, 6, 4)
    assert not any(answer in text(box) for answer in ("10", "24"))
    box.shut(9, 8, 6)
    box.tap()
    assert "Not quite" in text(box) and "6+4, 6\u22124 or 6\xd74" in text(box)
    box.shut(1)
    throw(box, 5, 3)
    box.shut(2)
    throw(box, 3, 4)
    box.choose("Marks")
    assert "Product 24: wrong 1 of 2. Difference 2: wrong 0 of 1" in text(box)


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("flips", list(FLIPS)[-2:])
def test_how_to_play_uses_only_lids_that_are_open(make_box, start, flips):
    box = make_box(f'[game]\nstart = "{start}"\nflips = "{flips}"')
    box.choose("Help")
    lift_all(box)
    seen = " ".join(over_time(box, text, 64))
    examples = [part.partition(".")[0] for part in seen.split("Example: shut ")[1:]]
    assert examples and all(STARTS[start](int(n)) for each in examples for n in each.split("+"))


def test_odds_takes_each_new_rule(capsys):
    def expected_score(*flags):
        assert main(["odds", "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)["expected_score"]

    assert expected_score("--start", "three-down") == expected_score("--open", "4,5,6,7,8,9")
    thai = expected_score("--name", "thai")
    assert thai == expected_score("--flips", "one-lid", "--one-die", "never")
    assert expected_score("--flips", "sum-or-difference") < expected_score()
