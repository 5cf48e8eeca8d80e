"""What the box says, to somebody who cannot see it or cannot read."""

import re
from itertools import pairwise

import pytest

from listening import BlindPlayer, heard, numbers_in
from playing import (
    each,
    faults,
    lift_all,
    phase,
    play,
    play_round,
    score,
    start_and_throw,
    throw,
)
from shutbox_firmware.store import state

VOICE = '[table]\nvoice = true\nnames = ["Ann", "Raj"]\n'
CLASS = VOICE + 'mode = "class"\n'


@pytest.fixture
def box(make_box):
    return make_box(VOICE)


def test_by_ear_alone_a_player_changes_the_game_loses_the_power_and_finishes_the_match(box):
    player = BlindPlayer(box)
    assert "Hold the button for the menu" in player.last
    player.do("hold")
    assert "2: Two dice" in player.choose("Game")
    assert player.do("lift", 2).startswith("2: Two dice")
    assert "Two dice, 3 rounds" in player.do("tap")

    player.play_until("Round 2 of 3")
    throw_before = re.search(r"\d and \d", player.play_until("Make"))[0]
    assert player.do("power_cycle").startswith("Carry on? Round 2 of 3. Ann's turn.")
    assert throw_before in player.do("tap")
    result = player.play_until("wins")
    player.do("tap")

    called = {name: [] for name in ("Ann", "Raj")}
    for name, points in re.findall(r"(\w+) scores (\d+)", " ".join(box.said)):
        called[name].append(int(points))
    assert list(called.values()) == each(box, "scores")  # which only the test looks at
    assert f"{min(called, key=lambda name: sum(called[name]))} wins!" in result
    assert " ".join(box.said).count("wins") == 1


def test_a_turn_is_called_briefly(box):
    box.load_dice(4, 4, 6, 6, 1, 1, 1, 1)
    steps = [
        (["tap"], "Round 1 of 3. Ann's turn. Tap to roll."),
        (["tap"], "4 and 4. Shut lids to make 8. Tap for a hint."),
        (["shut", 3], "3 down. Need 5."),
        (["shut", 9], "9 down. Too big. Lift 9."),
        (["lift", 9], "9 up. Need 5."),
        (["tap"], "Open: 1, 2, 4, 5, 6, 7, 8, 9. 4 and 4. Shut 5 more."),
        (["shut", 5], "5 down. Good. Tap."),
        (["tap"], "6 and 6. Make 12."),
        (["lift", 3], "3 up. Shut 3 again."),
        (["shut", 3], "3 down. Make 12."),
        (["shut", 4, 8], "4, 8 down. Good. Tap."),
        (["tap"], "1 and 1. Make 2."),
        (["shut", 2], "2 down. Good. Tap."),
        (["tap"], "1 and 1. Can't make 2. Ann scores 23. Lift the lids."),
        (["lift", 2, 3, 4, 5], "2, 3, 4, 5 up. Lift 8."),
        (["lift", 8], "Raj's turn. To beat: 23. Tap to roll."),
    ]
    assert [(action, heard(box, *action)) for action, _ in steps] == steps


def test_a_score_and_a_winner_are_not_called_again_after_the_menu(make_box):
    box = make_box(VOICE + "[game]\nrounds = 1")
    box.tap()
    for points in 0, 43:
        score(box, points)
        box.hold()
        box.tap()
        lift_all(box)
    box.hold()
    assert heard(box, "tap") == "Tap to finish. Ann has 0. Raj has 43."
    box.tap()
    everything = " ".join(box.said)
    assert re.findall(r"\w+ (?:scores \d+|wins)", everything) == [
        "Ann scores 0", "Raj scores 43", "Ann wins",
    ]  # fmt: skip
    assert "1, 2, 6 down. The box is shut!" in everything


def test_a_quick_player_cuts_off_everything_but_the_score_and_the_result(make_box):
    box = make_box(VOICE + "[game]\nrounds = 1\nplayers = 1")
    box._speaker.seconds_a_call = 30
    start_and_throw(box, 1, 1)
    assert heard(box, "shut", 2) == "2 down. Good. Tap."
    throw(box, 1, 1)
    assert box.said[-1] == "1 and 1. Can't make 2. Ann scores 43."

    assert heard(box, "lift", 2) + heard(box, "tap") + heard(box, "tap") == ""
    assert heard(box, "wait", 30) == "1 round done. Ann has 43."
    assert heard(box, "wait", 30) == "Round 1 of 1. Ann's turn. Tap to roll."  # and no lobby
    assert heard(box, "wait", 60) == ""


def test_no_face_is_called_until_the_throw_is_saved(box, monkeypatch):
    write, said_by_then = state.write_game, []

    def watched(db, game, file):
        said_by_then.append((game.turn.dice, " ".join(box.said)))
        write(db, game, file)

    monkeypatch.setattr(state, "write_game", watched)
    start_and_throw(box, 6, 5)
    assert "6 and 5" in box.said[-1]
    assert "6" not in next(said for dice, said in said_by_then if dice == (6, 5))


def test_in_class_it_gives_no_total_and_no_verdict_before_the_tap(make_box):
    box = make_box(CLASS)
    box.tap()
    box.load_dice(3, 4)
    assert numbers_in(heard(box, "tap")) == [3, 4]
    for lid in 2, 9, 7:  # too few, too many, and right
        assert heard(box, "shut", lid) == f"{lid} down. Tap to check."
        assert heard(box, "lift", lid).startswith(f"{lid} up. 3 and 4.")
    box.shut(7)
    assert heard(box, "tap").startswith("Right!")


def test_after_a_wrong_try_it_counts_the_dots_with_the_child(make_box):
    box = make_box(CLASS)
    start_and_throw(box, 1, 2)
    box.shut(9)
    assert heard(box, "tap") == "Too big. Count with me."
    assert (
        heard(box, "wait", 5) == "1. 2. 3 in all. Lift 9. Try again. Open: 1, 2, 3, 4, 5, 6, 7, 8."
    )
    box.tap()
    assert heard(box, "wait", 5) == "Open: 1, 2, 3, 4, 5, 6, 7, 8. 1 and 2. Lift 9. Try lid 2."


def test_the_rival_calls_its_own_moves_and_none_of_the_real_lids(make_box):
    box = make_box(VOICE + 'rival = "best"\n[game]\nplayers = 1')
    box.tap()
    score(box, 43)
    box.load_dice(4, 5, 1, 1, 1, 1)
    assert heard(box, "lift", 2) == "My turn."
    assert heard(box, "wait", 15).startswith(
        "4 and 5. I shut 9. 1 and 1. I shut 2. 1 and 1. I have no move. The box scores 34. "
        "After round 1: The box has 34. Ann has 43."
    )


@pytest.mark.parametrize("seconds", [0.5, 4])
def test_none_of_the_rivals_calls_is_cut_off(make_box, seconds):
    box = make_box(VOICE + 'rival = "best"\n[game]\nplayers = 1')
    box.tap()
    score(box, 43)
    box._speaker.seconds_a_call = seconds
    box.load_dice(4, 5, 1, 1, 1, 1)
    box.lift(2)
    first, began = len(box.said) - 1, [0.0]
    for tenth in range(1, 600):
        box.wait(0.1)
        began += [tenth / 10] * (len(box.said) - first - len(began))
        if "After round 1" in box.said[-1]:
            break
    assert " ".join(box.said[first:]).startswith(
        "My turn. 4 and 5. I shut 9. 1 and 1. I shut 2. 1 and 1. I have no move. "
        "The box scores 34. After round 1"
    )
    assert min(later - earlier for earlier, later in pairwise(began)) >= seconds - 0.11


def test_signs_are_words_since_a_synthesiser_may_skip_them(make_box):
    box = make_box(CLASS + '[game]\nflips = "sum-difference-or-product"')
    start_and_throw(box, 6, 4)
    assert "6+4, 6 minus 4 or 6 times 4." in box.said[-1]
    box = make_box(VOICE.replace("Raj", "R-2") + '[game]\nname = "canoga"')
    box.tap()
    play_round(box, 34, 43)
    assert "R-2 has 43, and down 2 chips. Pot 3." in " ".join(box.said)


def test_with_real_dice_it_says_how_many_to_roll(make_box):
    box = make_box(VOICE + '[game]\ndice = "real"')
    assert "Ann's turn. Roll 2 dice" in heard(box, "tap")
    assert heard(box, "shut", 2) == "2 down. That makes 2."
    assert "Open: 1, 3, 4, 5, 6, 7, 8, 9." in heard(box, "tap")
    assert heard(box, "tap") == "No move? It ends your turn. Tap for yes. Hold for no."


@pytest.mark.parametrize("locked", ["false", "true"])
def test_the_menu_turns_it_on_and_off_and_that_outlasts_a_power_cut(make_box, locked):
    box = make_box(f"[table]\nlocked = {locked}")
    start_and_throw(box, 4, 4)
    assert box.said == []
    box.choose("Voice")
    assert " ".join(box.said).startswith("Voice on. Round 1 of 3. Player 1's turn.")
    assert heard(box, "power_cycle").startswith("Carry on?")
    box.tap()
    box.choose("Voice")
    assert box.said[-1] == "Voice off."
    assert heard(box, "tap") + heard(box, "power_cycle") == ""


def test_a_match_that_a_hold_has_ended_is_said_to_be_and_can_be_had_back(box):
    start_and_throw(box, 4, 4)
    box.wait(700)
    assert "The match is over. To go back to it, hold the button." in heard(box, "hold")
    box.choose("Take back")
    assert heard(box, "hold").startswith("The match is over")  # which is a no
    box.choose("Take back")
    assert heard(box, "tap").startswith("Taken back. Round 1 of 3. Ann's turn.")


def test_it_says_who_joins_and_who_leaves(box):
    box.tap()
    play_round(box, 34, 43)
    box.choose("Join")
    assert box.said[-1].startswith("Add Player 3 to this match?")
    assert heard(box, "tap").startswith("Player 3 joins, on 43. Tap for round 2 of 3. Ann has 34.")
    box.choose("Raj leaves")
    assert heard(box, "tap").startswith("Raj has left.")


def test_the_voice_and_the_buzzer_are_turned_off_apart(box):
    box.choose("Sound")
    assert any(call.startswith("Sound off.") for call in box.said)
    assert heard(box, "tap") != ""


def test_a_fault_is_spoken_once_and_then_the_throw_again(box):
    start_and_throw(box, 4, 4)
    box.unplug_display()
    said = heard(box, "wait", 60)
    assert said.count("No display answers") == 1
    assert said.endswith("4 and 4. Shut lids to make 8. Tap for a hint.")


def test_a_missing_speaker_is_named_and_play_goes_on_and_is_caught_up_with(box):
    box.unplug_speaker()
    box.wait(3)
    assert faults(box).startswith("No speaker")
    start_and_throw(box, 4, 4)
    assert (heard(box, "shut", 3), phase(box)) == ("", "part")
    box.plug_speaker()
    assert heard(box, "wait", 3).endswith("4 and 4. 3 down. Need 5.")
    assert faults(box) == ""


def test_with_the_voice_off_no_speaker_is_missed(box):
    box.unplug_speaker()
    box.choose("Voice")
    box.wait(3)
    assert faults(box) == ""


def test_it_does_not_talk_to_an_empty_room_and_speaks_when_it_is_woken(box):
    assert heard(box, "wait", 300) == ""  # while the lobby shows how to play
    start_and_throw(box, 4, 4)
    assert heard(box, "wait", 3600).count("Carry on?") == 1
    box.unplug_display()
    assert heard(box, "wait", 60) == ""
    assert heard(box, "tap").startswith("Carry on?")


def test_it_stays_on_long_enough_to_say_when_to_unplug_it(box):
    box.choose("Off")
    assert heard(box, "tap") == "Shutting down. Wait 20 seconds, then unplug."
    box.wait(5)
    assert box.screen().getbbox()
    box.wait(5)
    assert not box.screen().getbbox()


def test_how_to_play_is_spoken_picture_by_picture(box):
    box.choose("Help")
    assert "Shut lids that add up. Example: shut 8." in heard(box, "wait", 12)


def test_the_hotspots_password_is_not_called_across_the_room(make_box):
    wifi = '[wifi]\nhotspot = "always"\nname = "Bar"\npassword = "open sesame"\ncountry = "GB"\n'
    box = make_box(VOICE + wifi + '[web]\nlisten = "127.0.0.1:0"')
    box.choose("Phone")
    assert "Join Wi-Fi. Bar." in box.said[-1]
    assert "sesame" not in " ".join(box.said)


def test_a_name_brings_no_markup(make_box):
    box = make_box('[table]\nvoice = true\nnames = ["[[volm 0]]", "<break time=\'9s\'/>"]')
    box.tap()
    play(box, ((1, 1), (2,)))
    throw(box, 1, 1)
    box.choose("Players")
    assert "volm 0 leaves" in box.said[-1]
    assert "volm 0 scores 43" in " ".join(box.said)
    assert not re.search(r"[][<>\u2063\u2068\u2069\n]", " ".join(box.said))
