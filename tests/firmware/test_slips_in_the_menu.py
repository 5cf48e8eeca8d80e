"""What somebody does who has never used the menu."""

import pytest

from playing import (
    double_tap,
    each,
    labels,
    menu,
    phase,
    point_at,
    pointer,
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


def menu_leaving_lids_down(box, *lids):
    box.hold()
    for lid in lids:
        box.shut(lid)
        box.tap()


class TestALidThatPointed:
    @pytest.mark.parametrize("dice", ["box", "real"])
    def test_it_is_no_move_until_it_has_been_lifted(self, make_box, dice):
        box = make_box(f'[game]\ndice = "{dice}"')
        box.tap()
        throw(box, 4, 5) if dice == "box" else None
        menu_leaving_lids_down(box, 9)
        assert "First lift 9" in text(box)
        assert box.status()["blinking"] == [9]
        box.tap()
        box.tap()
        assert 9 in box.status()["open"]
        box.lift(9)
        box.shut(9)
        assert phase(box) == "ok"

    def test_not_even_the_next_day(self, box):
        start_and_throw(box, 4, 5)
        menu_leaving_lids_down(box, 9)
        box.wait(4)
        box.power_cycle()
        box.tap()
        assert "First lift 9" in text(box)

    def test_it_does_not_shut_the_box(self, make_box):
        box = make_box()
        box.tap()
        for dice, lids in ((6, 6), (5, 7)), ((6, 6), (4, 8)), ((6, 3), (3, 6)), ((1, 2), (1, 2)):
            throw(box, *dice)
            box.shut(*lids)
        throw(box, 4, 5)
        menu_leaving_lids_down(box, 9)
        assert (phase(box), box.status()["open"]) == ("wrong", [9])

    def test_it_is_no_try_in_class(self, make_box):
        box = make_box(CLASS)
        start_and_throw(box, 3, 4)
        menu_leaving_lids_down(box, 6, 7)
        box.tap()
        box.tap()
        assert "First lift 6, 7" in text(box)
        assert "No tries yet" in marks(box)

    def test_the_move_that_was_being_made_is_still_there(self, box):
        start_and_throw(box, 2, 3)
        box.shut(1, 4)
        menu_leaving_lids_down(box, 9)
        box.lift(9)
        assert phase(box) == "ok"

    def test_a_lid_that_answers_no_move_is_the_players_move(self, make_box):
        box = make_box('[game]\ndice = "real"')
        box.tap()
        box.shut(2)
        box.tap()
        box.tap()
        assert "No move?" in text(box)
        box.shut(7)
        assert (phase(box), box.status()["pending"]) == ("ok", [7])


class TestPointing:
    def test_two_lids_in_the_lobby_say_so_and_a_tap_starts_as_it_was(self, box):
        box.shut(3)
        box.shut(4)
        assert "One lid only" in text(box)
        box.tap()
        assert len(each(box, "name")) == 2

    def test_in_the_menu_the_last_lid_to_move_points(self, box):
        box.hold()
        for move, lid in (box.shut, 2), (box.shut, 7), (box.lift, 2):
            move(lid)
            assert pointer(box) == lid

    def test_lifting_a_lid_that_was_down_in_the_lobby_says_to_shut_it_again(self, box):
        box.shut(3)
        box.power_cycle()
        box.lift(3)
        assert "3 players? Shut 3 again" in text(box)

    def test_a_lid_that_stands_for_no_number_of_players_says_so(self, make_box):
        box = make_box("[game]\ntiles = 12")
        box.shut(12)
        assert "9 players at most" in text(box)

    def test_a_lid_that_stands_for_no_choice_points_at_none(self, make_box):
        box = make_box("[game]\ntiles = 12")
        box.hold()
        box.shut(2)
        box.shut(11)
        assert pointer(box) is None
        assert "There is no 11 here" in text(box)
        box.tap()
        assert phase(box) == "menu"


@pytest.mark.parametrize("way_in", [(2,), (6,), (8,), (6, 7)])
def test_a_double_tap_opens_a_page_and_stays_there(box, way_in):
    menu(box, *way_in[:-1])
    box.shut(way_in[-1])
    double_tap(box)
    assert phase(box) == "menu"
    assert pointer(box) is None
    assert not text(box).startswith("Menu")


def test_a_quick_hand_that_moves_a_lid_between_taps_loses_neither(box):
    box.hold()
    for lid in 2, 5:
        box.shut(lid)
        for level in box.button_pin.drive_low, box.button_pin.drive_high:
            level()
            box.wait(0.06)
    assert phase(box) == "lobby"
    assert "Canoga" in text(box)


def test_quick_taps_on_a_choice_that_steps_all_count(box):
    box.choose("Game")
    point_at(box, "Rounds: 3")
    double_tap(box)
    assert labels(box)[8] == "Rounds: 5"


def test_a_double_tap_on_a_choice_does_not_start_the_match(box):
    box.choose("Game")
    point_at(box, "Canoga")
    double_tap(box)
    assert phase(box) == "lobby"


def test_a_double_tap_does_not_answer_the_question_that_it_raises(box):
    start_and_throw(box, 4, 4)
    box.choose("Match")
    point_at(box, "New")
    double_tap(box)
    assert phase(box) == "confirm"


@pytest.mark.parametrize(
    ("choice", "again", "next_match"),
    [
        ("Canoga", "Canoga", "Canoga, 3 rounds"),
        ("Rounds: 5", "Classic", "Classic, 5 rounds"),
        ("Start", "Dots", "Dots, 3 rounds"),
    ],
)
def test_rules_that_were_declined_are_for_the_next_match_and_are_offered_again(
    box, choice, again, next_match
):
    start_and_throw(box, 4, 4)
    box.choose(choice)
    box.hold()
    assert box.status()["dice"] == [4, 4]
    box.hold()
    point_at(box, "Game")
    assert "Next match: " in text(box)
    box.choose(again)
    assert "use the new rules?" in text(box)
    box.tap()
    assert phase(box) == "lobby"
    assert next_match in text(box)


@pytest.mark.parametrize("task", ["Sound", "Marks", None])
def test_other_tasks_do_not_nag_about_them(box, task):
    start_and_throw(box, 4, 4)
    box.choose("Canoga")
    box.hold()
    box.choose(task) if task else box.hold()
    box.tap() if phase(box) == "menu" else None
    assert phase(box) == "choose"


def test_a_game_says_what_it_is_while_it_is_pointed_at(box):
    box.choose("Game")
    point_at(box, "Canoga")
    assert "Canoga. Play for chips" in text(box)


def test_a_lessons_marks_outlast_it_and_go_with_clear(make_box):
    box = make_box(CLASS + "lesson = 7")
    box.tap()
    box.tap()
    box.tap()
    box.choose("New", confirm=True)
    box.choose("No lesson")
    box.power_cycle()
    assert "0 right, 1 wrong" in marks(box)
    box.choose("Clear", confirm=True)
    assert "No tries yet" in marks(box)


@pytest.mark.parametrize("lesson", [20, 90])
def test_after_the_last_lesson_or_a_higher_one_from_the_settings_comes_none(make_box, lesson):
    box = make_box(CLASS + f"lesson = {lesson}")
    box.choose("Class")
    lid = point_at(box, f"Lesson {lesson}")
    box.tap()
    assert labels(box)[lid] == "No lesson"
