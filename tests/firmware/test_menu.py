import pytest

from playing import (
    each,
    lift_all,
    lit,
    menu,
    phase,
    pick,
    play_round,
    point_at,
    score,
    start_and_throw,
    text,
)


@pytest.mark.parametrize("seconds", [3.1, 20])
def test_a_child_who_holds_the_button_and_then_taps_is_back_at_the_same_throw(box, seconds):
    start_and_throw(box, 1, 1)
    box.shut(2)
    before = box.status()
    box.press(seconds)
    assert phase(box) == "menu"
    box.tap()
    assert box.status() == before


def test_a_knock_in_the_menu_chooses_nothing(box):
    box.tap()
    box.hold()
    box.shut(1, 5)
    box.tap()
    assert phase(box) == "lift"


def test_a_hold_steps_the_pointer(box):
    for _ in range(3):
        box.hold()
    assert lit(box) == [2]
    box.tap()
    assert "1 Game" in text(box)


@pytest.mark.parametrize("choice", ["New", "Give up", "Off"])
@pytest.mark.parametrize("say_no", [lambda box: box.hold(), lambda box: box.shut(*range(1, 10))])
def test_what_cannot_be_undone_asks_first(box, choice, say_no):
    start_and_throw(box, 4, 4)
    box.choose(choice)
    assert phase(box) == "confirm"
    say_no(box)
    lift_all(box)
    assert phase(box) == "choose"
    assert box.status()["dice"] == [4, 4]


def test_a_new_game(box):
    start_and_throw(box, 4, 4)
    box.choose("New")
    box.tap()
    assert phase(box) == "lobby"
    assert box.status()["winners"] == []


def test_giving_up_scores_the_counted_lids_and_not_the_pending_ones(box):
    start_and_throw(box, 4, 5)
    box.shut(9)
    box.load_dice(4, 4)
    box.tap()
    box.shut(8)
    box.choose("Give up")
    box.tap()
    assert phase(box) == "dead"
    assert each(box, "scores") == [[36], []]


def test_joining_between_rounds(box):
    box.tap()
    play_round(box, 34, 40)
    box.choose("Join")
    box.tap()
    assert phase(box) == "result"
    assert each(box, "total") == [34, 40, 40]
    lift_all(box)
    box.tap()
    play_round(box, 34, 34, 35)
    assert each(box, "scores")[2] == [35]


def test_nobody_joins_in_mid_round_or_in_a_play_off(make_box):
    box = make_box("[game]\nrounds = 1")
    box.tap()
    for why in "Only between rounds", "Not in a play-off":
        score(box, 43)
        lift_all(box)
        box.hold()
        point_at(box, "Join")
        assert why in text(box)
        box.tap()
        box.tap()
        lift_all(box)
    assert len(each(box, "name")) == 2


def test_leaving_in_mid_turn_passes_the_box_on_and_the_last_one_left_wins(make_box):
    box = make_box("[game]\nplayers = 3")
    start_and_throw(box, 4, 4)
    box.choose("Leave", "P1")
    box.tap()
    assert box.status()["player"] == 2
    assert each(box, "out") == [True, False, False]
    box.choose("Leave", "P3")
    box.tap()
    assert phase(box) == "result"
    assert box.status()["winners"] == [2]


def test_house_rules_are_set_one_after_another(box):
    box.choose("Target", "to 20", "Pot", "Your own")
    box.tap()
    assert "to 20. 2 players, real dice" in text(box)
    box.tap()
    assert box.status()["pot"] == 2


def test_rules_that_cannot_go_together_are_refused_with_the_reason(make_box):
    box = make_box('[game]\nscoring = "digital"')
    box.choose("Ending")
    point_at(box, "Knockout")
    assert "Not with digital scores" in text(box)


@pytest.mark.parametrize("now", [True, False])
def test_new_rules_in_mid_match_ask_whether_to_start_again(box, now):
    start_and_throw(box, 4, 4)
    box.choose("Canoga")
    box.tap()
    assert phase(box) == "confirm"
    box.tap() if now else box.hold()
    assert ("Canoga" in text(box)) == (now)
    assert (box.status()["dice"]) == ([] if now else [4, 4])


def test_sound_is_turned_off_and_on(box):
    for offer in "Turn it off", "Turn it on", "Turn it off":
        box.hold()
        point_at(box, "Sound")
        assert offer in text(box)
        box.tap()


def test_the_lid_test_lights_each_lid_and_leaves_the_game_alone(box):
    start_and_throw(box, 1, 1)
    menu(box, 8, 1)  # The lids that lead here count as tested, so their numbers matter.
    box.lift(8, 1)
    box.shut(1, 2, 3, 4, 5, 6)
    assert lit(box) == [1, 2, 3, 4, 5, 6]
    assert "Not seen: 7 9" in text(box)
    box.shut(7, 9)
    assert "All the lids work" in text(box)
    lift_all(box)
    box.tap()
    assert phase(box) == "choose"
    assert box.status()["dice"] == [1, 1]


def test_shutting_down_says_goodbye_and_goes_dark(box):
    box.choose("Off")
    box.tap()
    assert "Shutting down" in text(box)
    box.wait(4)
    assert box.screen().getbbox() is None
    assert lit(box) == []


def test_a_locked_menu_has_five_choices(make_box):
    box = make_box("[table]\nlocked = true")
    box.hold()
    assert "Menu. 1 New. 3 Join. 4 Leave. 7 Sound. 8 More. Shut" in text(box)
    pick(box, 9)
    assert phase(box) == "lobby"


@pytest.mark.parametrize("settings", ["", '[game]\nends = "target"', '[table]\nmode = "class"'])
@pytest.mark.parametrize("page", ["Game", "Class"])
def test_every_choice_of_every_page_can_be_pointed_at_and_fits(make_box, settings, page):
    seen = set()
    for first in range(1, 10):
        box = make_box(settings)
        box.choose(page)
        pick(box, first)
        lift_all(box)
        for second in range(1, 10):
            box.shut(second)
            seen.add(text(box))
            box.lift(second)
    assert len(seen) > 20


def test_the_next_match_is_for_those_who_stayed(make_box):
    box = make_box('[game]\nplayers = 3\n[table]\nnames = ["Ann", "Bob", "Cat"]')
    box.tap()
    for choices in ("Leave", "Ann"), ("New",):
        box.choose(*choices, confirm=True)
    assert each(box, "name") == ["Bob", "Cat"]
