from collections import Counter

import pytest

from playing import (
    SHUT_THE_BOX,
    each,
    lift_all,
    lit,
    phase,
    play,
    play_to_the_end,
    start_and_throw,
    text,
    throw,
)
from shutbox.moves import legal_moves
from shutbox.play.classroom import Classroom, shared_dice
from shutbox.rules import Rules
from shutbox_firmware.errors import BoxError

CLASS = '[table]\nmode = "class"\n'


@pytest.fixture
def box(make_box):
    return make_box(CLASS)


def test_there_is_no_total_and_no_verdict_until_the_tap(make_box):
    def outputs(*dice):
        box = make_box(CLASS)
        start_and_throw(box, *dice)
        assert str(sum(dice)) not in text(box)
        box.shut(9)
        beside_the_dice = box.screen().crop((64, 0, 128, 64)).tobytes()
        still = phase(box), lit(box), box.status()["blinking"], beside_the_dice
        box.button_pin.drive_low()
        box.wait(0.3)
        return still, box.screen().tobytes()

    assert outputs(4, 5) == outputs(3, 4) == outputs(6, 6)


@pytest.mark.parametrize(
    ("lids", "verdict"), [((8,), "Too big"), ((3,), "Not enough"), ((), "There is a move")]
)
def test_a_wrong_try_or_claim_costs_nothing_and_earns_a_hint(box, lids, verdict):
    start_and_throw(box, 3, 4)
    box.shut(*lids)
    box.tap()
    assert verdict in text(box)
    assert "Count the dots" in text(box)
    lift_all(box)
    box.shut(7)
    throw(box, 1, 2)
    assert 7 not in box.status()["open"]


def test_the_child_must_see_that_there_is_no_move(box):
    box.tap()
    play(box, ((1, 1), (2,)), ((1, 1), (1,)))
    box.tap()
    assert phase(box) == "wrong"
    assert box.status()["blinking"] == [1]
    assert each(box, "scores") == [[], []]
    box.lift(1)
    box.tap()
    assert phase(box) == "dead"
    assert each(box, "scores") == [[43], []]


def test_the_last_move_needs_its_tap_too(box):
    box.tap()
    play(box, *SHUT_THE_BOX)
    assert phase(box) == "choose"
    box.tap()
    assert phase(box) == "shut"


def test_there_are_no_chips(make_box):
    box = make_box(CLASS + '[game]\nname = "canoga"')
    box.tap()
    assert box.status()["pot"] == 0
    assert each(box, "chips") == [0, 0]
    with pytest.raises(ValueError, match="'Canoga' is refused"):
        box.choose("Canoga")


def test_real_dice_are_a_settings_error(make_box):
    with pytest.raises(BoxError, match="cannot be played with dice"):
        make_box(CLASS + '[game]\ndice = "real"')


def test_the_youngest_have_six_lids_and_one_die(make_box):
    box = make_box(CLASS + 'level = "six-lids"')
    box.shut(8, 9)
    start_and_throw(box, 6, 6)
    assert box.status()["open"] == [1, 2, 3, 4, 5, 6]
    assert box.status()["dice"] == [6]
    assert play_to_the_end(box, Rules(tiles=6))["winners"]


def test_the_team_plays_to_beat_its_own_best(make_box):
    box = make_box(CLASS + "team = true\n[game]\nrounds = 1")
    for lid, verdict in (5, "A new best!"), (4, "Lowest so far: 38"), (9, "A new best!"):
        box.tap()
        play(box, ((2, lid - 2) if lid < 9 else (4, 5), (lid,)), ((1, 1), (2,)), ((1, 1), ()))
        box.tap()
        lift_all(box)
        assert verdict in text(box)
        box.tap()
    assert each(box, "name") == ["Class"]


def throws_by_turn(box, which_move):
    turns = []
    while not box.status()["winners"]:
        status = box.status()
        if status["phase"] == "ready":
            turns.append([])
        if status["phase"] == "choose":
            turns[-1].append(status["dice"])
            moves = legal_moves(status["open"], status["dice"])
            box.shut(*(moves[which_move] if moves else ()))
        box.lift(*status["blinking"]) if status["phase"] == "lift" else box.tap()
    return turns


def test_a_lesson_number_gives_every_box_the_same_dice_whatever_the_moves(make_box):
    boxes = [make_box(CLASS + f"lesson = {n}", seed=seed) for seed, n in enumerate([7, 7, 8])]
    assert "Lesson 7" in text(boxes[0])
    high, low, other = map(throws_by_turn, boxes, [0, -1, 0])
    assert high != low
    for ours, theirs in zip(high[:6], low[:6], strict=True):
        assert all(a[: len(b)] == b[: len(a)] for a, b in zip(ours, theirs, strict=False))
    assert [turn[0] for turn in high] != [turn[0] for turn in other]
    while phase(boxes[0]) != "lobby":
        boxes[0].tap()
    assert "game 2" in text(boxes[0])


def test_shared_dice_are_fair_and_never_change():
    lesson = Classroom("pips", team=False, lesson=7)
    counts = Counter(shared_dice(lesson, turn, 0, 2) for turn in range(7200))
    chi_squared = sum((count - 200) ** 2 / 200 for count in counts.values())
    assert len(counts) == 36
    assert chi_squared < 57.3
    assert [shared_dice(lesson, 0, n, 2) for n in range(3)] == [(2, 4), (6, 5), (5, 2)]


def test_a_teacher_sets_up_a_lesson_in_the_menu(make_box):
    box = make_box()
    box.choose("Numbers")
    box.choose("Lesson 4")
    assert "Lesson 4, game 1. Numbers" in text(box)


def test_the_summary_counts_tries_by_total(box):
    start_and_throw(box, 3, 4)
    box.shut(8)
    box.tap()
    box.tap()  # asking again about the same lids is not another try
    box.lift(8)
    box.shut(7)
    throw(box, 4, 5)
    box.shut(9)
    box.tap()
    box.choose("Marks")
    assert "2 right, 1 wrong. Sum 7: wrong 1 of 2. Sum 9: wrong 0 of 1" in text(box)
    box.tap()
    box.choose("Clear", confirm=True)
    box.choose("Marks")
    assert "No tries yet" in text(box)


def test_large_type_gives_way_to_the_verdict(box, make_box):
    large = make_box(CLASS + "large = true")
    for each_box in box, large:
        start_and_throw(each_box, 4, 4)
        each_box.shut(9)
        each_box.tap()
    assert large.screen().tobytes() == box.screen().tobytes()


def test_the_teams_menu_offers_rounds_whatever_the_game(make_box):
    box = make_box(CLASS + 'team = true\n[game]\nname = "sailors"')
    box.choose("Game")
    assert "Sailors (chosen)" in text(box)
    assert "Limit" not in text(box)
    box.choose("Rounds: 5")
    assert "5 rounds. One team" in text(box)


def test_the_summary_is_of_the_lesson_being_played(make_box):
    box = make_box(CLASS + "lesson = 7")
    for _ in range(3):
        box.tap()
    box.choose("Lesson 8")
    assert "use the new rules?" in text(box)
    box.hold()
    box.choose("Marks")
    assert "0 right, 1 wrong" in text(box)


def test_a_walkover_moves_the_lesson_on_too(make_box):
    box = make_box(CLASS + "lesson = 7")
    box.tap()
    box.choose("P2 leaves")
    box.tap()
    box.tap()
    assert "game 2" in text(box)
