import itertools

from playing import (
    SHUT_THE_BOX,
    each,
    lift_all,
    lit,
    phase,
    play,
    score,
    start_and_throw,
    text,
    throw,
    watch,
)


def test_the_status_of_a_move_half_made(box):
    start_and_throw(box, 4, 4)
    box.shut(1, 3)
    nobody_has_played = {"scores": [], "total": 0, "out": False, "chips": 0}
    expected = {
        "phase": "part",
        "round": 1,
        "player": 1,
        "dice": [4, 4],
        "open": [1, 2, 3, 4, 5, 6, 7, 8, 9],
        "pending": [1, 3],
        "blinking": [],
        "players": [{"name": "P1"} | nobody_has_played, {"name": "P2"} | nobody_has_played],
        "pot": 0,
        "winners": [],
        "faults": [],
    }
    assert {key: box.status()[key] for key in expected} == expected
    assert lit(box) == [1, 3]
    assert "Need 4" in text(box)


def test_a_whole_turn_scores_13(box):
    box.tap()
    play(box, ((4, 4), (1, 3, 4)), ((5, 2), (2, 5)), ((3, 5), (8,)), ((4, 5), (9,)))
    throw(box, 1, 2)
    status = box.status()
    assert status["phase"] == "dead"
    assert status["player"] == 1
    assert status["dice"] == [1, 2]
    assert status["open"] == [6, 7]
    assert each(box, "scores") == [[13], []]
    assert lit(box) == [1, 2, 3, 4, 5, 8, 9]


def test_lids_may_be_shut_and_lifted_to_think(box):
    start_and_throw(box, 4, 4)
    box.shut(8)
    assert phase(box) == "ok"
    box.lift(8)
    assert phase(box) == "choose"
    assert lit(box) == []
    box.shut(5, 3)
    throw(box, 1, 1)
    assert box.status()["open"] == [1, 2, 4, 6, 7, 8, 9]


def test_a_wrong_lid_is_never_counted_and_never_costs_the_turn(box):
    start_and_throw(box, 4, 4)
    box.shut(3, 5, 9)
    assert "Too big" in text(box)
    box.tap()
    status = box.status()
    assert status["phase"] == "wrong"
    assert status["blinking"] == [9]
    assert status["dice"] == [4, 4]
    assert "Lift 9 first" in text(box)
    box.lift(9)
    assert phase(box) == "ok"


def test_lids_that_are_small_enough_may_still_not_work(box):
    start_and_throw(box, 4, 4)
    box.shut(2, 3)
    assert phase(box) == "wrong"
    assert box.status()["blinking"] == [2]
    assert "Won't work" in text(box)


def test_a_lid_to_move_blinks_at_just_under_2_hz_beside_steady_ones(box):
    start_and_throw(box, 4, 4)
    box.shut(3, 9)
    seen = watch(box, 4)
    assert all(3 in now for now in seen)
    assert sum(9 in now and 9 not in before for before, now in itertools.pairwise(seen)) == 7


def test_a_counted_lid_that_is_lifted_must_go_back_first(box):
    start_and_throw(box, 4, 4)
    box.shut(8)
    throw(box, 2, 3)
    box.lift(8)
    box.shut(5)
    box.tap()
    status = box.status()
    assert status["phase"] == "fix"
    assert status["blinking"] == [8]
    assert status["dice"] == [2, 3]
    box.shut(8)
    assert phase(box) == "ok"


def test_hints_climb_and_throw_nothing(box):
    start_and_throw(box, 4, 4)
    box.shut(1)
    box.tap()
    assert "Shut 7 more" in text(box)
    assert box.status()["blinking"] == []
    box.tap()
    assert "Try lid 7" in text(box)
    assert box.status()["blinking"] == [7]
    assert box.status()["dice"] == [4, 4]


def test_hints_can_stop_at_words(make_box):
    box = make_box("[table]\nhints = false")
    start_and_throw(box, 4, 4)
    for _ in range(4):
        box.tap()
    assert "Any lids that add up to 8" in text(box)
    assert box.status()["blinking"] == []


def test_one_die_is_thrown_once_six_or_less_is_open(box):
    box.tap()
    play(box, *SHUT_THE_BOX[:3], ((3, 3), (6,)))
    throw(box, 2, 6)
    assert box.status()["dice"] == [2]


def test_the_move_that_shuts_the_box_counts_by_itself(box):
    box.tap()
    score(box, 0)
    assert phase(box) == "shut"
    assert box.status()["open"] == []
    assert each(box, "scores") == [[0], []]
    assert lit(box) == list(range(1, 10))
    frames = set()
    for _ in range(5):
        box.wait(0.2)
        frames.add(box.screen().tobytes())
    assert len(frames) > 2


def test_the_box_is_not_shut_while_a_counted_lid_is_up(box):
    box.tap()
    play(box, *SHUT_THE_BOX[:3])
    throw(box, 4, 5)
    box.lift(9)
    box.shut(1, 2, 6)
    assert phase(box) == "fix"
    box.shut(9)
    assert phase(box) == "shut"


def test_the_score_stands_whatever_the_lids_do_afterwards(box):
    box.tap()
    score(box, 34)
    box.shut(8, 7)
    box.lift(9)
    assert phase(box) == "dead"
    assert each(box, "total") == [34, 0]
    assert "Open lids cost 34" in text(box)


def test_lifting_every_lid_moves_on_as_a_tap_does(box):
    box.tap()
    score(box, 34)
    lift_all(box)
    assert phase(box) == "ready"
    assert box.status()["player"] == 2


def test_the_next_player_is_told_which_lids_to_lift(box):
    box.tap()
    score(box, 34)
    box.tap()
    box.tap()
    status = box.status()
    assert status["phase"] == "lift"
    assert status["player"] == 2
    assert status["blinking"] == [2, 9]


def test_nothing_gives_the_throw_away_while_the_dice_tumble(make_box):
    def while_rolling(*dice):
        box = make_box()
        start_and_throw(box, 1, 1)
        box.shut(2)
        box.load_dice(*dice)
        box.button_pin.drive_low()
        box.wait(0.1)
        box.button_pin.drive_high()
        box.wait(0.03)
        seen = []
        while phase(box) == "rolling":
            seen.append((box.status(), box.screen().tobytes(), lit(box)))
            box.wait(0.01)
        return seen

    fatal, fine = while_rolling(1, 1), while_rolling(6, 3)
    assert fatal == fine
    assert len(fatal) in (60, 61)
    assert fatal[0][0]["dice"] == []
    assert len({screen for _, screen, _ in fatal}) >= 5


def test_the_dice_shake_while_the_button_is_down_and_fly_when_it_is_let_go(box):
    box.tap()
    box.button_pin.drive_low()
    box.wait(2)
    assert phase(box) == "ready"
    assert "Let go" in text(box)
    box.button_pin.drive_high()
    box.wait(0.05)
    assert phase(box) == "rolling"
