"""MockBox.choose picks a choice of the menu by its English label."""

import pytest

from playing import each, faults, flip, labels, lid_for, phase, play_round, start_and_throw, text
from shutbox_firmware.settings.languages import tags

LOCKED = "[table]\nlocked = true"


def down(box, tiles=9):
    return [lid for lid in range(1, tiles + 1) if not box.lid_pin(lid).state]


def rivals(box):
    return [player["rival"] for player in box.status()["players"] if "rival" in player]


@pytest.mark.parametrize("language", tags())
def test_an_english_label_is_found_on_the_second_level_in_any_language(make_box, language):
    box = make_box(f'[table]\nlanguage = "{language}"')
    box.choose("Best")
    assert (phase(box), rivals(box), down(box)) == ("lobby", ["best"], [])


def test_it_points_with_the_lids_own_pins(box):
    pins = [box.lid_pin(lid) for lid in range(1, 10)]
    for pin in pins:
        pin.clear_states()
    box.choose("Canoga")
    assert any(not state for pin in pins for _, state in pin.states)


def test_the_screen_is_left_with_no_word_of_the_lid_that_pointed(box, make_box):
    box.choose("Pub")
    assert text(box) == text(make_box('[game]\nname = "pub"'))


def test_of_two_labels_the_one_that_asks_first_wins_and_a_path_reaches_the_other(make_box):
    box = make_box('[table]\nrival = "easy"')
    box.choose("Off")
    assert "Switch off" in text(box)
    box.hold()
    box.choose("Rival", "Off")
    assert (phase(box), rivals(box)) == ("lobby", [])


def test_in_an_open_menu_it_looks_from_that_page_first_and_then_from_the_top(box):
    box.choose("Easy")
    box.choose("Rival")
    box.choose("Off")
    assert (phase(box), rivals(box)) == ("lobby", [])
    box.choose("Rival")
    box.choose("Pub")
    assert (phase(box), "Pub" in text(box)) == ("lobby", True)


@pytest.mark.parametrize("point", [lambda box: flip(box, 1), lambda box: box.hold()])
@pytest.mark.parametrize("label", ["Marks", "Help"])
def test_a_choice_that_was_being_pointed_at_is_not_taken(box, point, label):
    box.choose("Class")
    point(box)
    box.choose(label)
    box.tap()
    assert (phase(box), down(box)) == ("lobby", [])
    box.choose("Class")
    assert "Class is off" in text(box)


def test_going_back_to_the_top_does_not_end_the_match_for_its_new_rules(box):
    start_and_throw(box, 4, 4)
    box.choose("Game")
    flip(box, lid_for(box, "Rounds: 3"))
    box.tap()
    box.choose("Sound")
    assert (phase(box), box.status()["dice"]) == ("choose", [4, 4])


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        ("Rounds: 5", "Classic, 5 rounds"),
        ("5 rounds", "Classic, 5 rounds"),
        ("Rounds: 3", "Classic, 3 rounds"),
        ("Players: 1", "1 player."),
        ("Lesson 4", "Lesson 4, game 1"),
        ("P2: -5", "P2 starts on -5"),
    ],
)
def test_a_choice_that_steps_is_stepped_to_its_label_or_its_description(box, label, shown):
    box.choose(label)
    assert (phase(box), down(box)) == ("lobby", [])
    assert shown in text(box)


def test_a_label_on_a_later_page_of_a_long_list_is_found(make_box):
    box = make_box("[game]\nplayers = 9")
    box.choose("P9: -5")
    assert "P9 starts on -5" in text(box)


def test_the_move_that_is_being_made_is_left_as_it_was(box):
    box.hold()
    lid = lid_for(box, "More")
    box.tap()
    start_and_throw(box, 6, 6)
    box.shut(lid)
    before = box.status()
    box.choose("Sound")
    assert box.status() | {"text": before["text"]} == before
    assert (before["phase"], before["pending"]) == ("part", [lid])


def test_a_broken_lid_is_marked_and_then_stepped_past(box):
    box.hold()
    lid = lid_for(box, "Game")
    box.choose(f"Lid {lid}")
    box.tap()
    assert str(lid) in faults(box)
    box.choose("Game")
    assert "Canoga" in labels(box).values()


def test_a_question_is_left_to_be_answered(box):
    start_and_throw(box, 4, 4)
    box.choose("New")
    assert (phase(box), down(box)) == ("confirm", [])
    with pytest.raises(ValueError, match="asking a question"):
        box.choose("Sound")
    box.tap()
    assert phase(box) == "lobby"


@pytest.mark.parametrize("label", ["Canoga", "Rounds: 5"])
def test_so_is_the_offer_to_start_again_with_new_rules(box, label):
    start_and_throw(box, 4, 4)
    box.choose(label)
    assert "use the new rules?" in text(box)


def test_confirm_says_yes_only_if_there_is_a_question(box):
    start_and_throw(box, 4, 4)
    for _ in "in a match", "in the lobby":
        box.choose("New", confirm=True)
        assert (phase(box), down(box)) == ("lobby", [])


def test_it_does_not_end_a_match_that_is_waiting_to_be_carried_on(box):
    start_and_throw(box, 4, 4)
    box.power_cycle()
    with pytest.raises(ValueError, match="asking a question"):
        box.choose("Sound")
    assert phase(box) == "ask"


def test_it_wakes_a_box_that_is_asleep(box):
    box.wait(3600)
    box.choose("Class")
    assert "Class is off" in text(box)


def test_a_box_that_is_off_says_so(box):
    box.choose("Off", confirm=True)
    with pytest.raises(ValueError, match="the box is off"):
        box.choose("Sound")


def test_a_regular_is_chosen_by_name(make_box, tmp_path):
    names = '[game]\nrounds = 1\n[table]\nnames = ["Zoë", "Raj"]'
    box = make_box(names, state_dir=tmp_path / "state")
    box.tap()
    play_round(box, 34, 43)
    box.tap()
    box.close()
    box = make_box("[game]\nrounds = 1", state_dir=tmp_path / "state")
    box.choose("Raj")
    box.tap()
    box.tap()
    assert each(box, "name") == ["Raj"]


@pytest.mark.parametrize(
    ("settings", "path", "message"),
    [
        ("", ["Rivals"], "'Rivals' is not in the menu from here. Near ones: Rival"),
        ("", ["xyzzy"], "Near ones: Game, Players, "),
        ("", ["Class", "Canoga"], "'Canoga' is not in the menu from here"),
        ("", ["Sound", "Game"], "the menu is no longer open"),
        ("", ["Give up"], "'Give up' is refused at Match > Give up: No turn is on. Near ones: "),
        ('[game]\ndice = "real"', ["Marks"], "at Class > Marks: Needs the box's own dice"),
        (LOCKED, ["Canoga"], "'Canoga' is locked away"),
        (LOCKED, ["Deutsch"], "'Deutsch' is locked away"),
        (LOCKED, ["Poker"], "'Poker' is not in the menu"),
    ],
)
def test_a_label_that_cannot_be_chosen_says_why(make_box, settings, path, message):
    box = make_box(settings)
    with pytest.raises(ValueError, match=message):
        box.choose(*path)
    assert (phase(box), down(box)) == ("lobby", [])


def test_two_that_are_equally_near_need_a_path(make_box):
    box = make_box('[game]\nrounds = 1\n[table]\nnames = ["Marks", "Bo"]')
    box.tap()
    play_round(box, 34, 43)
    box.tap()
    with pytest.raises(ValueError, match="Players > Marks or Class > Marks"):
        box.choose("Marks")
    box.choose("Class", "Marks")
    assert "No tries yet" in text(box)
