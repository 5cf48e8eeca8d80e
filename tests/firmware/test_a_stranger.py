"""Somebody who has never seen the game, or who needs large type."""

import pytest

from playing import (
    lift_all,
    over_time,
    phase,
    pick,
    play_round,
    score,
    start_and_throw,
    text,
    throw,
)
from shutbox.variants import GAMES
from shutbox_firmware.device.drawing import lettering
from shutbox_firmware.device.drawing.canvas import Canvas

LONG_NAMES = [f"Wilhelmina Wigglesb{seat}" for seat in range(1, 10)]


def lesson(box):
    return " ".join(over_time(box, text, seconds=68))


def test_an_idle_lobby_shows_how_to_play_and_comes_round_again(box):
    lobby = text(box)
    shown = over_time(box, lambda box: (text(box), box.screen().tobytes()), seconds=68)
    said = [words for words, _ in shown]
    assert said[0] == said[-1] == lobby
    assert len({picture for _, picture in shown}) == len(shown) - 1 > 8
    for fact in "Shut lids that add up", "Open lids count against you", "Lowest total wins", "hint":
        assert fact in " ".join(said)


@pytest.mark.parametrize(
    ("settings", "told", "not_told"),
    [
        ('[game]\nname = "sailors"', "Stay under 45", "Lowest total"),
        ('[game]\nname = "canoga"', "All put 1 chip in the pot", "Stay under"),
        ('[game]\nname = "pub"', "Shut them all to win", "chip"),
        ('[game]\nscoring = "digital"', "cost 46", "cost 10"),
        ('[game]\nflips = "one-lid"\ntiles = 12', "the total, or one die", "3+5"),
        ('[game]\ndice = "real"\nends = "target"', "Roll your own dice", "hint"),
        ('[table]\nmode = "class"\nlevel = "six-lids"', "Dice 5. Example: shut 5", "hint"),
    ],
)
def test_it_is_of_the_game_in_force(make_box, settings, told, not_told):
    said = lesson(make_box(settings))
    assert told in said
    assert not_told not in said


def test_a_tap_in_the_middle_of_it_starts_the_match_and_a_lid_brings_the_lobby_back(box):
    box.wait(22)
    box.shut(3)
    assert "3 players" in text(box)
    box.wait(22)
    box.tap()
    assert phase(box) == "lift"


def test_it_stops_when_the_screen_dims(box):
    lobby = text(box)
    box.wait(121)
    before = box.i2c_bytes
    assert over_time(box, text, seconds=30) == [lobby]
    assert box.i2c_bytes == before


def test_the_menu_has_it_in_mid_match(box):
    start_and_throw(box, 4, 4)
    box.choose("Help")
    assert "Lowest total wins" in lesson(box)
    box.tap()
    assert box.status()["dice"] == [4, 4]


def test_the_match_itself_says_what_to_do_and_what_is_good(box):
    start_and_throw(box, 1, 1)
    assert "Tap for a hint" in text(box)
    assert "Shut lids to make 2" in text(box)
    box.shut(2)
    throw(box, 1, 1)
    assert "Open lids cost 43" in text(box)
    lift_all(box)
    score(box, 34)
    lift_all(box)
    assert "Lowest total wins" in text(box)


def test_a_dark_box_says_that_it_is_asleep(box):
    box.tap()
    box.wait(21 * 60)
    assert box.status()["asleep"]
    assert text(box) == "The box is asleep. Tap to wake it."
    box.tap()
    assert not box.status()["asleep"]
    assert "Carry on?" in text(box)


class TestLargeType:
    @pytest.fixture
    def drawn(self, monkeypatch):
        """Each line that is drawn, and its size."""
        lines, draw = [], Canvas.text

        def noted(canvas, words, left, right, baseline, size, align="left", height=None):
            lines.append(lettering.fit(words, right - left, size, height or baseline))
            return draw(canvas, words, left, right, baseline, size, align, height)

        monkeypatch.setattr(Canvas, "text", noted)
        return lines

    def test_it_is_chosen_on_a_locked_box_and_lasts(self, make_box):
        box, large = make_box("[table]\nlocked = true"), make_box("[table]\nlarge = true")
        box.choose("Large type")
        box.power_cycle()
        assert box.screen() == large.screen()
        box.choose("Large type")
        assert box.screen() != large.screen()

    def test_the_lobby_the_results_and_the_menu_show_everything_in_turn(self, make_box, drawn):
        settings = f"[game]\nplayers = 9\nrounds = 1\n[table]\nlarge = true\nnames = {LONG_NAMES}"
        box = make_box(settings)

        def read(seconds):
            box.wait(seconds)
            words, sizes = zip(*drawn, strict=True)
            assert min(sizes) >= 16
            return " ".join(words)

        assert "9 players" in read(15)
        box.tap()
        play_round(box, 34, *[43] * 8)
        drawn.clear()
        said = read(40)
        assert all(name in said for name in LONG_NAMES)
        box.hold()
        assert "8 More 9 Back" in read(12)
        pick(box, 8)
        assert "7 Off" in read(12)
        pick(box, 7)
        assert "Switch off" in read(6)

    @pytest.mark.parametrize("name", GAMES)
    def test_how_to_play_has_large_words_as_well_as_its_pictures(self, make_box, drawn, name):
        make_box(f'[game]\nname = "{name}"\n[table]\nlarge = true').wait(115)
        assert "Open lids count against you" in " ".join(w for w, size in drawn if size >= 16)
        assert "Example:" in dict(drawn)

    def test_a_long_name_stays_large_and_the_end_of_a_turn_says_to_tap(self, make_box, drawn):
        box = make_box(f"[table]\nlarge = true\nnames = {LONG_NAMES}")
        box.tap()
        assert dict(drawn)["Wilhelmina"] >= 16
        score(box, 43)
        box.wait(6)
        assert dict(drawn)["Tap to go on"] >= 16


def test_the_last_of_nine_is_not_shown_alone_under_lowest_total_wins(make_box, monkeypatch):
    box = make_box("[game]\nplayers = 9")
    box.tap()
    play_round(box, *[34] * 8, 40)
    draw, drawn = Canvas.text, []
    monkeypatch.setattr(
        Canvas, "text", lambda *given, **more: (drawn.append(given[1]), draw(*given, **more))[1]
    )
    for _ in range(200):
        if "40" not in drawn:
            drawn.clear()
            box.wait(0.05)
    assert "The others" in drawn
    assert "Lowest total wins" not in drawn


def test_the_scores_in_how_to_play_are_called_an_example(box):
    assert "Lowest total wins. For example. P1: 12" in lesson(box)


def test_the_lobby_does_not_offer_the_number_of_players_that_it_has(box):
    box.shut(2)
    box.lift(2)
    assert "2 players. 3 players? Shut lid 3" in text(box)


def test_the_aim_is_given_before_each_players_first_throw(box):
    box.tap()
    assert "Lowest total wins" in text(box)
    play_round(box, 34, 40)
    box.tap()
    assert (phase(box), "Lowest" in text(box)) == ("ready", False)


def test_once_the_dots_are_counted_a_child_is_told_to_lift_the_wrong_lid(make_box):
    box = make_box('[table]\nmode = "class"')
    start_and_throw(box, 2, 1)
    box.shut(8)
    box.tap()
    assert "Count the dots" in text(box)
    box.wait(10)
    assert "Lift the blinking lids" in text(box)
