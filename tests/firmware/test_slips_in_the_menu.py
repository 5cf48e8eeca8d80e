"""What somebody does who has never used the menu."""

import pytest

from playing import (
    double_tap,
    each,
    menu,
    phase,
    point_at,
    start_and_throw,
    text,
    throw,
)

CLASS = '[table]\nmode = "class"\n'


def marks(box):
    box.choose("Marks")
    said = text(box)
    box.tap()
    return said


class TestALidThatPointed:
    @pytest.mark.parametrize("dice", ["box", "real"])
    def test_it_is_no_move_until_it_has_been_lifted(self, make_box, dice):
        box = make_box(f'[game]\ndice = "{dice}"')
        box.tap()
        throw(box, 3, 4) if dice == "box" else None
        menu(box, 7)
        assert "First lift 7" in text(box)
        assert box.status()["blinking"] == [7]
        box.tap()
        box.tap()
        assert 7 in box.status()["open"]
        box.lift(7)
        box.shut(7)
        assert phase(box) == "ok"

    def test_not_even_the_next_day(self, box):
        start_and_throw(box, 4, 5)
        menu(box, 9)
        box.tap()
        box.wait(4)
        box.power_cycle()
        box.tap()
        assert "First lift 9" in text(box)

    def test_it_does_not_shut_the_box(self, make_box):
        box = make_box()
        box.tap()
        for dice, lids in ((6, 6), (3, 9)), ((6, 6), (4, 8)), ((6, 5), (5, 6)), ((1, 2), (1, 2)):
            throw(box, *dice)
            box.shut(*lids)
        throw(box, 3, 4)
        menu(box, 7)
        assert box.status()["open"] == [7]

    def test_it_is_no_try_in_class(self, make_box):
        box = make_box(CLASS)
        start_and_throw(box, 3, 4)
        menu(box, 6, 5)
        box.tap()
        box.tap()
        assert "First lift 5, 6" in text(box)
        assert "No tries yet" in marks(box)

    def test_the_move_that_was_being_made_is_still_there(self, box):
        start_and_throw(box, 2, 3)
        box.shut(1, 4)
        menu(box, 7)
        box.lift(7)
        assert phase(box) == "ok"

    def test_a_lid_that_answers_no_move_is_the_players_move(self, make_box):
        box = make_box('[game]\ndice = "real"')
        box.tap()
        box.tap()
        box.shut(7)
        assert phase(box) == "ok"


class TestPointing:
    def test_two_lids_in_the_lobby_say_so_and_a_tap_starts_as_it_was(self, box):
        box.shut(3)
        box.shut(4)
        assert "One lid only" in text(box)
        box.tap()
        assert len(each(box, "name")) == 2

    def test_two_lids_in_the_menu_say_so_and_lifting_one_picks_the_other(self, box):
        box.hold()
        box.shut(2)
        box.shut(7)
        assert "One lid only" in text(box)
        box.lift(2)
        assert "Sound. Turn it off" in text(box)

    def test_lifting_a_lid_that_was_down_says_to_shut_it_again_for_a_while(self, box):
        box.shut(7)
        box.hold()
        box.lift(7)
        assert "Want 7? Shut it again" in text(box)
        box.wait(5)
        assert "tap to exit" in text(box)

    def test_so_it_does_in_the_lobby(self, box):
        box.shut(3)
        box.power_cycle()
        box.lift(3)
        assert "3 players? Shut 3 again" in text(box)

    def test_a_lid_that_stands_for_nothing_says_so(self, make_box):
        box = make_box("[game]\ntiles = 12")
        box.shut(12)
        assert "9 players at most" in text(box)
        box.hold()
        box.shut(11)
        assert "There is no 11 here" in text(box)


@pytest.mark.parametrize("way_in", [(2,), (6,), (8,), (6, 5)])
def test_a_double_tap_opens_a_page_and_stays_there(box, way_in):
    menu(box, *way_in[:-1])
    box.shut(way_in[-1])
    double_tap(box)
    assert phase(box) == "menu"
    assert "tap to exit" in text(box).lower()
    assert not text(box).startswith("Menu")


def test_a_quick_hand_that_moves_a_lid_between_taps_loses_neither(box):
    box.hold()
    for lid in 2, 1:
        box.shut(lid)
        for level in box.button_pin.drive_low, box.button_pin.drive_high:
            level()
            box.wait(0.06)
    assert "Which game?" in text(box)


@pytest.mark.parametrize(
    ("choices", "detail", "title"),
    [
        (("Game", "Canoga"), "Now: Classic. Next: Canoga", "Next match: Canoga"),
        (("Game", "5 rounds"), "Now: Classic. Next: new rules", "Next match: Classic"),
        (("Class", "Start"), "Now: Classic. Next: Classic class", "Next match: Dots"),
    ],
)
def test_rules_that_were_declined_are_for_the_next_match_and_are_offered_again(
    box, choices, detail, title
):
    start_and_throw(box, 4, 4)
    box.choose(*choices)
    box.tap()
    box.hold()
    box.hold()
    point_at(box, "Game")
    assert detail in text(box)
    box.choose(choices[0])
    assert title in text(box)
    box.tap()
    assert "use the new rules?" in text(box)
    box.tap()
    assert phase(box) == "lobby"


@pytest.mark.parametrize("task", ["Sound", "Marks", None])
def test_other_tasks_do_not_nag_about_them(box, task):
    start_and_throw(box, 4, 4)
    box.choose("Canoga")
    box.tap()
    box.hold()
    box.choose(task) if task else box.hold()
    box.tap() if phase(box) == "menu" else None
    assert phase(box) == "choose"


def test_each_game_says_what_it_is_in_the_list(box):
    box.choose("Game", "Game")
    assert "Canoga: Play for chips" in text(box)
    first = box.screen()
    box.wait(3)
    assert box.screen() != first


def test_a_lessons_marks_outlast_unshare_and_go_with_clear(make_box):
    box = make_box(CLASS + "lesson = 7")
    box.tap()
    box.tap()
    box.tap()
    box.choose("New", confirm=True)
    box.choose("Unshare")
    box.tap()
    box.power_cycle()
    assert "0 right, 1 wrong" in marks(box)
    box.choose("Clear", confirm=True)
    assert "No tries yet" in marks(box)


@pytest.mark.parametrize("tens", [1, 9])
def test_a_lesson_that_ends_in_nought(box, tens):
    box.choose(f"Lesson {tens}")
    assert f"For {tens}0, hold the button" in text(box)
    box.hold()
    box.tap()
    box.tap()
    assert f"Lesson {tens}0, game 1" in text(box)
