"""Take back is the menu's first choice."""

import random

import pytest

from playing import (
    double_tap,
    each,
    faults,
    lift_all,
    phase,
    play,
    play_round,
    score,
    start_and_throw,
    take_back,
    text,
    throw,
    why_it_is_final,
)
from storing import past, query

REAL = '[game]\ndice = "real"\n'


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


def move(box, *lids):
    box.shut(*lids)
    box.tap()


def no_move(box):
    box.tap()
    box.tap()
    assert phase(box) == "dead"


def turn(box, *lids):
    """With real dice: tap a move for each lid, and then none."""
    for lid in lids:
        move(box, lid)
    no_move(box)
    lift_all(box)


def give_up(box):
    box.choose("Give up")
    box.tap()
    assert phase(box) == "dead"


def end_the_match(box):
    box.choose("New", confirm=True)
    assert phase(box) == "lobby"


class TestWithRealDice:
    def test_moves_are_taken_back_one_after_another(self, make_box):
        box = make_box(REAL)
        box.tap()
        move(box, 9)
        move(box, 2, 5)
        take_back(box)
        assert box.status()["open"] == [1, 2, 3, 4, 5, 6, 7, 8]
        assert box.status()["pending"] == [2, 5]
        take_back(box)
        assert 9 in box.status()["open"]
        assert "nothing to undo" in why_it_is_final(box)

    def test_it_asks_first_and_says_what_it_would_undo(self, make_box):
        box = make_box(REAL)
        box.tap()
        move(box, 2, 5)
        box.choose("Take back")
        assert "Take back the move 2+5?" in text(box)
        box.hold()
        assert 5 not in box.status()["open"]

    def test_a_no_move_comes_back_even_once_the_box_has_been_passed_on(self, make_box, state):
        box = make_box(REAL, state_dir=state)
        box.tap()
        turn(box, 2)
        assert box.status()["player"] == 2
        take_back(box)
        assert (box.status()["player"], each(box, "scores")) == (1, [[], []])
        assert (phase(box), box.status()["blinking"]) == ("fix", [2])
        assert query(state, "SELECT seat, score FROM turns") == [(1, None)]
        box.shut(2)
        turn(box, 7)
        assert query(state, "SELECT seat, points FROM seats") == [(1, 36), (2, 0)]

    def test_a_turn_that_was_ended_by_lifting_the_lids(self, make_box):
        box = make_box(REAL)
        box.tap()
        box.shut(2)
        box.wait(3)
        lift_all(box)
        take_back(box)
        assert (phase(box), box.status()["blinking"]) == ("fix", [2])
        box.shut(2)
        box.wait(3)
        box.shut(7)
        box.wait(3)
        lift_all(box)
        assert each(box, "scores") == [[36], []]

    def test_the_move_that_shut_the_box(self, make_box):
        box = make_box(REAL)
        box.tap()
        for lids in (4, 8), (3, 9), (5, 7), (1, 2, 6):
            move(box, *lids)
        assert phase(box) == "shut"
        take_back(box)
        assert box.status()["open"] == [1, 2, 6]
        assert each(box, "scores") == [[], []]

    @pytest.mark.parametrize("gone_to_the_lobby", [False, True])
    def test_the_turn_that_ended_the_match_and_the_records_follow(
        self, make_box, state, gone_to_the_lobby
    ):
        box = make_box(REAL + "rounds = 1", state_dir=state)
        box.tap()
        turn(box, 2, 7)
        turn(box, 2)
        assert box.status()["winners"] == [1]
        if gone_to_the_lobby:
            box.tap()
        box.power_cycle()
        take_back(box)
        assert box.status()["winners"] == []
        assert query(state, "SELECT winner, total(won) FROM matches, seats") == [(None, 0)]
        box.power_cycle()
        box.tap()
        box.shut(2)
        turn(box, 9)
        assert box.status()["winners"] == [2]
        assert query(state, "SELECT points, won FROM seats") == [(36, 0), (34, 1)]
        assert faults(box) == ""

    def test_a_turn_played_again_while_the_disk_was_away_is_saved_as_it_now_stands(
        self, make_box, state, monkeypatch
    ):
        box = make_box(REAL, state_dir=state)
        box.tap()
        turn(box, 2)
        with monkeypatch.context() as away:
            away.setattr(box._service.saver, "step", lambda now: 1.0)
            take_back(box)
            take_back(box)
            move(box, 2, 5)
            turn(box)
        box.wait(3)
        box.power_cycle()
        assert faults(box) == ""
        assert query(state, "SELECT throws FROM turns WHERE score") == [("[[[],[2,5]],[[],[]]]",)]

    def test_a_double_tap_claims_nothing_and_starts_no_new_match(self, make_box):
        box = make_box(REAL + "rounds = 1\nplayers = 1")
        box.tap()
        box.shut(7)
        double_tap(box)
        assert phase(box) == "choose"
        turn(box, 2)
        double_tap(box)
        assert phase(box) == "lobby"

    def test_not_once_somebody_has_joined_on_the_strength_of_it(self, make_box):
        box = make_box(REAL)
        box.tap()
        turn(box, 2, 7)
        turn(box, 2)
        box.choose("Join")
        box.tap()
        assert "The players have changed" in why_it_is_final(box)

    @pytest.mark.parametrize("seed", range(3))
    def test_a_whole_match_unwinds_to_its_start(self, make_box, state, seed):
        rng = random.Random(seed)
        box = make_box(REAL + 'players = 3\nrounds = 2\nchips = "difference"', state_dir=state)
        box.tap()
        before = []

        def standing():
            status = box.status()
            return status["players"], status["open"], status["player"], status["pot"], past(state)

        while not box.status()["winners"]:
            for lid in 2, *rng.sample([3, 5, 6], rng.randint(0, 1)):
                before.append(standing())
                move(box, lid)
            before.append(standing())
            no_move(box)
            lift_all(box)
            if phase(box) == "result" and not box.status()["winners"]:
                box.tap()
        while before:
            take_back(box)
            if rng.random() < 0.2:
                box.power_cycle()
                box.tap()
            assert standing() == before.pop()
        assert faults(box) == ""


class TestWithTheBoxsDice:
    def test_a_throw_is_final(self, box):
        box.tap()
        play(box, ((4, 5), (9,)))
        throw(box, 3, 4)
        assert "roll is final" in why_it_is_final(box)
        assert box.status()["dice"] == [3, 4]

    def test_so_is_a_turn_that_a_throw_ended(self, box):
        box.tap()
        score(box, 43)
        assert "roll is final" in why_it_is_final(box)
        assert each(box, "scores") == [[43], []]

    def test_giving_up_comes_back_to_the_same_dice_which_are_counted_once(self, make_box, state):
        box = make_box(state_dir=state)
        start_and_throw(box, 1, 1)
        give_up(box)
        box.tap()
        box.power_cycle()
        box.tap()
        take_back(box)
        assert (phase(box), box.status()["dice"]) == ("choose", [1, 1])
        assert past(state) == set()
        box.shut(2)
        throw(box, 1, 1)
        assert query(state, "SELECT low, high, times FROM dice") == [(1, 1, 2)]

    def test_giving_up_before_any_throw(self, box):
        box.tap()
        give_up(box)
        take_back(box)
        assert (phase(box), box.status()["player"]) == ("ready", 1)

    def test_giving_up_is_final_once_the_next_player_has_thrown(self, box):
        box.tap()
        give_up(box)
        box.tap()
        throw(box, 4, 5)
        assert "roll is final" in why_it_is_final(box)

    def test_even_if_that_player_then_leaves(self, make_box):
        box = make_box("[game]\nplayers = 3")
        box.tap()
        give_up(box)
        box.tap()
        throw(box, 4, 5)
        box.choose("P2 leaves")
        box.tap()
        assert "The players have changed" in why_it_is_final(box)

    def test_a_class_that_gave_up_its_last_turn_gets_back_its_best_and_its_dice(self, make_box):
        box = make_box('[table]\nmode = "class"\nteam = true\nlesson = 7\n[game]\nrounds = 1')
        box.tap()
        give_up(box)
        take_back(box)
        end_the_match(box)
        take_back(box)
        assert box._service.referee.game.markbook.bests == ()
        give_up(box)
        box.tap()
        assert "A new best!" in text(box)
        box.tap()
        assert "Lesson 7, game 2" in text(box)


class TestAMatchThatWasEnded:
    @pytest.mark.parametrize("settings", ["", "[table]\nlocked = true"])
    @pytest.mark.parametrize("by", ["New", "a hold at Carry on"])
    def test_it_comes_back_as_it_stood_after_a_power_cut(self, make_box, settings, by):
        box = make_box(settings)
        box.tap()
        play_round(box, 34, 40)
        box.tap()
        play(box, ((4, 5), (9,)))
        throw(box, 2, 3)
        before = box.status()
        if by == "New":
            end_the_match(box)
        else:
            box.power_cycle()
            box.hold()
        box.power_cycle()
        box.wait(30)
        box.press(1.5)
        assert "Mistake? Hold button 3 s" in text(box)
        take_back(box)
        assert "Taken back" in text(box)
        box.wait(10)
        assert box.status() == before

    @pytest.mark.parametrize("slip", [end_the_match, give_up])
    def test_the_screens_lead_back(self, box, slip):
        start_and_throw(box, 2, 3)
        slip(box)
        assert "Mistake?" in text(box)
        box.hold()
        assert "1 Take back" in text(box)
        assert "Tap to choose" in text(box)
        box.tap()
        assert "Yes: tap" in text(box)
        box.tap()
        assert (box.status()["dice"], each(box, "scores")) == ([2, 3], [[], []])

    def test_until_the_next_one_starts(self, box):
        start_and_throw(box, 2, 3)
        end_the_match(box)
        box.tap()
        assert "nothing to undo" in why_it_is_final(box)

    def test_it_keeps_its_own_rules(self, box):
        start_and_throw(box, 2, 3)
        box.choose("Canoga", confirm=True)
        assert "Canoga" in text(box)
        take_back(box)
        assert (box.status()["dice"], box.status()["pot"]) == ([2, 3], 0)

    def test_not_on_a_box_that_has_lost_its_higher_lids(self, make_box, state):
        box = make_box("[game]\ntiles = 12", state_dir=state)
        start_and_throw(box, 6, 6)
        end_the_match(box)
        box.close()
        assert "nothing to undo" in why_it_is_final(make_box(state_dir=state))
