"""A child of five, who cannot read."""

import re
from itertools import combinations_with_replacement

import pytest

from playing import lift_all, lit, over_time, phase, play, start_and_throw, text, throw
from storing import query

CLASS = '[table]\nmode = "class"\n'


@pytest.fixture
def box(make_box):
    return make_box(CLASS)


def notes_after_a_tap(box, seconds):
    """Each note's pitch, and the picture beside the dice once the tap has been judged."""
    box.button_pin.drive_low()
    box.wait(0.1)
    box.button_pin.drive_high()
    heard = []
    for step in range(round(seconds * 100)):
        box.wait(0.01)
        heard.append(box._wiring.buzzer.frequency)
        if step == 20:
            picture = box.screen().crop((64, 16, 128, 47))
    return [
        now for before, now in zip([None, *heard], heard, strict=False) if now and now != before
    ], picture


def marks(box):
    box.choose("Marks")
    return text(box)


@pytest.mark.parametrize("level", ["pips", "numerals"])
def test_the_first_help_counts_the_dots_one_by_one_with_a_note_for_each(make_box, level):
    box = make_box(CLASS + f'level = "{level}"')
    start_and_throw(box, 2, 4)
    box.tap()

    def look(box):
        count = re.search(r"Dice 2 and 4\. (\d*)", text(box))[1]
        dots = box.screen().crop((0, 17, 61, 46)).histogram()[0]
        return count, dots, lit(box), box.status()["blinking"]

    _, *steps = over_time(box, look, seconds=10)
    counts, dots, leds, blinking = zip(*steps, strict=True)
    assert counts == ("1", "2", "3", "4", "5", "6")
    assert list(dots) == sorted(set(dots))
    assert not any(leds + blinking)
    box.shut(6)
    throw(box, 1, 2)
    pitches, _ = notes_after_a_tap(box, seconds=6)
    assert len(pitches[2:]) == 3


def test_the_second_shows_part_of_a_sum_and_never_the_totals_own_lid(box):
    for dice in combinations_with_replacement(range(1, 7), 2):
        start_and_throw(box, *dice)
        for _ in range(4):
            box.tap()
        [lid] = box.status()["blinking"]
        assert (lid == sum(dice)) == (dice == (1, 1))
        assert f"Try lid {lid}" in text(box)
        assert "%" not in text(box)
        box.power_cycle()
        box.hold()


def test_a_child_who_follows_it_gets_no_frown_and_no_wrong_mark(box):
    start_and_throw(box, 2, 4)
    box.tap()
    box.shut(9)
    box.tap()
    box.lift(9)
    assert box.status()["blinking"] == [4]
    assert "4+?" in text(box)
    box.shut(4)
    assert "Good. Shut more. Dice 2 and 4. 4+?" in text(box)
    box.tap()
    assert box.status()["blinking"] == [2]
    assert box._service.view.mark is None
    box.shut(2)
    throw(box, 4, 5)
    assert "1 right, 2 wrong" in marks(box)


def test_a_stray_tap_as_the_dice_land_is_no_claim(box):
    box.tap()
    for _ in range(2):
        for level, seconds in (box.button_pin.drive_low, 0.1), (box.button_pin.drive_high, 0.7):
            level()
            box.wait(seconds)
    assert "No tries yet" in marks(box)


def test_no_amount_of_help_flags_the_turn(make_box, tmp_path):
    box = make_box(CLASS, state_dir=tmp_path / "state")
    start_and_throw(box, 2, 4)
    for _ in range(5):
        box.tap()
    assert query(tmp_path / "state", "SELECT coached FROM turns") == [(0,)]


def test_right_rises_and_smiles_and_wrong_falls_and_frowns(box):
    start_and_throw(box, 1, 1)
    box.shut(3)
    wrong, frown = notes_after_a_tap(box, seconds=1)
    box.lift(3)
    box.shut(2)
    box.load_dice(1, 1)
    right, smile = notes_after_a_tap(box, seconds=2)
    right_claim, smile_for_the_claim = notes_after_a_tap(box, seconds=1)
    assert phase(box) == "dead"
    assert wrong == sorted(wrong, reverse=True)
    assert right == sorted(right) == right_claim
    assert min(right) > max(wrong)
    assert smile == smile_for_the_claim != frown
    assert frown.getbbox()


def test_a_right_sum_that_the_game_forbids_names_the_rule_and_costs_no_mark(make_box):
    box = make_box(CLASS + '[game]\nname = "sailors"')
    rule = "Shut the total, or both dice"
    assert rule in text(box)
    start_and_throw(box, 2, 4)
    assert rule in text(box)
    box.shut(1, 5)
    assert phase(box) == "choose"
    box.tap()
    assert "Right sum" in text(box)
    assert rule in text(box)
    assert "No tries yet" in marks(box)


def test_at_six_lids_a_higher_one_is_no_claim_and_no_try(make_box):
    box = make_box(CLASS + 'level = "six-lids"')
    box.tap()
    play(box, ((5,), (5,)), ((3,), (8,)))
    box.tap()
    assert "Use only lids 1 to 6" in text(box)
    assert box.status()["blinking"] == [8]
    assert "1 right, 0 wrong" in marks(box)
    box.tap()
    lift_all(box)
    box.shut(5, 3)
    throw(box, 1)
    assert box.status()["open"] == [1, 2, 4, 6]
