"""Players can see how they stand."""

import re

import pytest

from playing import lift_all, over_time, phase, play_round, score, text
from shutbox.wording.phrases import plain
from shutbox_firmware.device.drawing.canvas import Canvas

FOUR = '[table]\nnames = ["Ann", "Bo", "Cy", "Di"]\n[game]\nplayers = 4\n'


@pytest.fixture
def box(make_box):
    box = make_box(FOUR)
    box.tap()
    return box


@pytest.fixture
def drawn_after(monkeypatch):
    """Return the words that are drawn on the panel on account of one action."""
    words, draw = [], Canvas.text

    def noted(canvas, line, *place, **more):
        words.append(plain(line))
        return draw(canvas, line, *place, **more)

    def drawn_after(action, *arguments):
        words.clear()
        action(*arguments)
        return set(words)

    monkeypatch.setattr(Canvas, "text", noted)
    return drawn_after


def pages(box):
    return len(over_time(box, lambda box: box.screen().tobytes(), seconds=7))


def test_between_turns_everybodys_total_and_the_score_to_beat_are_on_one_page(box, drawn_after):
    score(box, 38)
    lift_all(box)
    score(box, 34)
    drawn = drawn_after(lift_all, box)
    assert drawn >= {"Cy's turn", "To beat: 34", "Ann", "38", "Bo", "34", "Cy", "Di"}
    assert "Bo: 34. Ann: 38. Cy: \N{EN DASH}. Di: \N{EN DASH}." in text(box)
    assert (phase(box), pages(box)) == ("ready", 1)


def test_the_score_to_beat_is_not_that_of_somebody_who_is_a_turn_behind(box):
    play_round(box, 38, 34, 40, 36)
    box.tap()
    score(box, 35)
    lift_all(box)
    assert "Bo's turn. To beat: 73." in text(box)


@pytest.mark.parametrize(
    ("points", "words"), [(35, ["Ann now has 73"]), (0, ["0 for Ann", "Total 38"])]
)
def test_the_end_of_a_turn_gives_the_name_and_the_new_total(box, drawn_after, points, words):
    play_round(box, 38, 34, 40, 36)
    box.tap()
    drawn = " ".join(drawn_after(score, box, points))
    assert all(each in drawn and each in text(box) for each in words)


@pytest.mark.parametrize("name", ["classic", "canoga"])
def test_the_last_of_four_is_on_the_only_page_of_a_result(make_box, drawn_after, name):
    box = make_box(f'{FOUR}name = "{name}"')
    box.tap()
    for points in 38, 34, 40:
        score(box, points)
        lift_all(box)
    score(box, 43)
    assert drawn_after(lift_all, box) >= {"Ann", "38", "Bo", "34", "Cy", "40", "Di", "43"}
    assert (phase(box), pages(box)) == ("result", 1)


def test_chips_do_not_read_as_a_sum(make_box, drawn_after):
    box = make_box('[game]\nname = "canoga"\nchips = "difference"')
    box.tap()
    score(box, 34)
    lift_all(box)
    score(box, 38)
    for drawn in drawn_after(lift_all, box), drawn_after(box.tap):
        assert drawn >= {"34", "up 3 chips", "38", "down 6 chips"}
        assert not re.search(r"[-+\N{MINUS SIGN}] ?\d", " ".join(drawn))
