"""Whatever the other boxes do, a box in all-play says what has happened and can go on."""

import pytest

from linking import (
    cut_off,
    gather,
    is_over,
    offer,
    play_out,
    play_turns,
    say,
    standings,
    until,
    wait,
)
from playing import act, each, faults, lift_all, phase, take_back, text, throw
from shutbox.play.options import seat_at_box
from shutbox_firmware.features.allplay.attendance import TAKE_BACK_SECONDS

LESSON = 'mode = "class"\nlesson = 7'


def join(boxes, guest):
    until(boxes, lambda: "Join Red?" in text(guest))
    guest.wait(0.6)
    guest.tap()
    until(boxes, lambda: "You are in" in text(guest))


def choose_new(box):
    box.choose("New", confirm=True)
    lift_all(box)


def others_join(network, boxes, count, seats=1):
    key = boxes[0]._service.referee.game.match.key
    for number in range(1, count + 1):
        guests = [{"name": seat_at_box(f"Table {number}", n + 1, seats)} for n in range(seats)]
        request = {"key": key, "guests": guests, "results": []}
        say(network, f"request/Red/Table {number}", request=request)
    wait(boxes, 1)


def test_two_children_who_choose_alike_are_parted_by_a_play_off(classroom):
    red, blue = boxes = classroom(LESSON, LESSON)
    gather(boxes)
    while "It's a tie" not in text(red) or "It's a tie" not in text(blue):
        for box in boxes:
            box.wait(0.6) if phase(box) in ("waiting", "result") else act(box)
    for box, dice in (red, (1, 2)), (blue, (6, 5)):
        box.wait(0.6)
        box.tap()
        lift_all(box)
        assert "your own dice" in text(box)
        throw(box, *dice)
        assert box.status()["dice"] == list(dice)


def test_a_guest_is_told_of_the_lesson_and_has_its_marks_afterwards(classroom):
    red, blue = boxes = classroom(LESSON, 'mode = "class"\nlesson = 3')
    offer(red)
    until(boxes, lambda: "Join Red? Classic, 1 round, lesson 7" in text(blue))
    gather(boxes)
    for box in boxes:
        box.tap()
        box.tap()
        box.choose("Give up", confirm=box is red)
        lift_all(box)
    play_out(boxes)
    blue.wait(0.6)
    blue.tap()
    blue.power_cycle()
    assert "Lesson 7, game 2" in text(blue)
    blue.choose("Marks")
    assert "right, 1 wrong" in text(blue)


@pytest.mark.parametrize(
    ("hosts", "own", "warning", "lids", "has_numerals"),
    [
        ("pips", "numerals", "", 9, True),
        ("numerals", "pips", "", 9, False),
        ("numerals", "six-lids", "9 lids, not your 6", 9, False),
        ("six-lids", "numerals", "6 lids, not your 9", 6, True),
        ("six-lids", "six-lids", "", 6, False),
    ],
)
def test_a_guest_keeps_its_dots_or_numerals_and_is_told_of_other_lids(
    classroom, hosts, own, warning, lids, has_numerals
):
    red, blue = boxes = classroom(*(f'{LESSON}\nlevel = "{level}"' for level in (hosts, own)))
    offer(red)
    until(boxes, lambda: "Join Red?" in text(blue))
    assert warning in text(blue) if warning else "not your" not in text(blue)
    gather(boxes)
    blue.power_cycle()
    blue.tap()
    blue.tap()
    view = blue._service.view
    assert (len(view.open), view.classroom.level == "numerals") == (lids, has_numerals)
    assert view.options.level == own
    assert faults(blue) == ""


def test_a_guest_sees_the_hosts_second_offer(table):
    red, blue = boxes = table(2)
    offer(red)
    join(boxes, blue)
    choose_new(red)
    until(boxes, lambda: "Red called it off" in text(blue))
    red.choose("Rounds: 2")
    offer(red)
    until(boxes, lambda: "Join Red? Classic, 2 rounds" in text(blue))
    gather(boxes)
    assert each(red, "name") == each(blue, "name") == ["Red", "Blue"]


@pytest.mark.parametrize("leave", [choose_new, lambda box: box.close()], ids=["New", "off"])
def test_a_box_that_leaves_before_the_start_is_not_counted(table, leave):
    red, blue, green = boxes = table(3)
    offer(red)
    join(boxes, blue)
    join(boxes, green)
    leave(blue)
    wait([red, green], 1)
    assert "2 boxes, 2 players" in text(red)
    red.tap()
    until([red, green], lambda: phase(green) == "ready")
    assert (each(green, "name"), green.status()["player"]) == (["Red", "Green"], 2)


def test_a_box_that_leaves_in_mid_match_is_not_waited_for_and_one_that_is_off_is(table):
    red, blue, green = boxes = table(3)
    gather(boxes)
    play_turns(red, 34)
    green.close()
    blue.choose("New")
    assert "Leave this match" in text(blue)
    blue.tap()
    wait([red, blue], TAKE_BACK_SECONDS - 3)
    assert "Waiting for 2 boxes" in text(red)
    wait([red, blue], 6)
    assert "Waiting for Green" in text(red)
    assert each(red, "out") == [False, True, False]


def test_a_dropped_box_says_so_until_there_is_a_winner(table):
    red, blue, green = boxes = table(3, "rounds = 2")
    gather(boxes)
    throw(green, 4, 4)
    red.choose("Drop Green", confirm=True)
    until(boxes, lambda: "Red dropped this box" in text(green))
    play_turns(red, 34)
    play_turns(blue, 40)
    wait(boxes, 3)
    assert "Red dropped this box" in text(green)
    play_out(boxes)
    assert standings(green) == standings(red)


def test_guests_stop_when_the_host_ends_the_match_and_go_on_if_it_takes_that_back(table):
    red, blue, green = boxes = table(3, "rounds = 1")
    gather(boxes)
    throw(blue, 5, 4)
    play_turns(green, 34)
    choose_new(red)
    until(boxes, lambda: all("Red ended the match" in text(box) for box in (blue, green)))
    blue.tap()  # it was meant for the throw
    assert (phase(blue), faults(blue)) == ("lobby", "")
    blue.power_cycle()
    take_back(red)
    lift_all(red)
    until(boxes, lambda: (phase(blue), phase(green)) == ("choose", "waiting"))
    assert blue.status()["dice"] == [5, 4]
    play_out(boxes)
    assert standings(red) == standings(blue) == standings(green)


def test_a_guest_that_hears_late_of_a_finished_match_is_not_told_that_it_was_ended(table, network):
    red, blue = boxes = table(2, "rounds = 1")
    gather(boxes)
    play_turns(blue, 34)
    wait(boxes, 1)
    with cut_off(network, "Blue"):
        play_turns(red, 43)
        red.wait(0.6)
        red.tap()
        red.tap()
    wait(boxes, 15)
    assert is_over(blue)


@pytest.mark.parametrize("when", ["in the lobby", "while gathering"])
def test_the_host_chooses_its_players_with_a_lid(table, when):
    red, blue = boxes = table(2)
    if when == "in the lobby":
        red.shut(4)
    offer(red)
    join(boxes, blue)
    if when == "while gathering":
        red.shut(4)
    assert "2 boxes, 5 players" in text(red)
    red.tap()
    until(boxes, lambda: phase(blue) == "ready")
    assert each(red, "name") == each(blue, "name") == ["Red 1", "Red 2", "Red 3", "Red 4", "Blue"]


def test_a_decline_is_undone_in_the_menu(table):
    red, blue = boxes = table(2)
    offer(red)
    until(boxes, lambda: "Join Red?" in text(blue))
    blue.hold()
    assert "To join in: hold, then 5" in text(blue)
    blue.shut(2)
    blue.choose("Match", "Red")
    until(boxes, lambda: "You are in" in text(blue))
    assert each(red, "name") == ["Red", "Blue 1", "Blue 2"]


@pytest.mark.parametrize("has_heard", [True, False])
def test_a_tap_that_is_just_too_late_to_join_starts_nothing(table, network, has_heard):
    red, blue, green = boxes = table(3)
    offer(red)
    join(boxes, blue)
    wait(boxes, 1)
    if has_heard:
        red.tap()
        green.wait(0.7)
    else:
        with cut_off(network, "Green"):
            red.tap()
            green.tap()
        until(boxes, lambda: phase(green) == "lobby")
    green.tap()
    assert "Too late to join" in text(green)
    green.wait(3)
    green.tap()
    assert "Tap the button to play" in text(green)


def test_the_news_goes_by_itself_at_a_box_where_nobody_sits(table):
    red, blue, green = boxes = table(3)
    offer(red)
    join(boxes, blue)
    red.tap()
    wait(boxes, 1)
    assert "Too late" in text(green)
    green.wait(15)
    assert "Too late" not in text(green)


def test_a_box_is_told_when_the_seats_have_run_out(table, network):
    red, blue = boxes = table(2, players=4)
    offer(red)
    others_join(network, boxes, 7, seats=5)
    blue.tap()
    until(boxes, lambda: "No room to join" in text(blue))
    blue.wait(3)
    blue.tap()
    blue.shut(1)
    join(boxes, blue)
    red.shut(9)
    assert "40 players. 4 at this box" in text(red)


def test_the_boxes_to_drop_keep_their_numbers_while_the_host_points(table):
    red, blue, _ = boxes = table(3)
    gather(boxes)
    red.choose("Players")
    listed = text(red)
    play_turns(blue, 34)
    until(boxes, lambda: each(red, "total")[1])
    assert text(red) == listed
    red.choose("Drop Blue")
    assert "Drop Blue for good?" in text(red)


def test_any_of_many_boxes_can_be_dropped(table, network):
    [red] = table(1)
    offer(red)
    others_join(network, [red], 12)
    red.tap()
    red.choose("Drop Table 11")
    assert "Drop Table 11 for good?" in text(red)
