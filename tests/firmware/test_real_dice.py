"""With real dice the box keeps score by watching the lids."""

import pytest

import family
from playing import each, flip, lift_all, phase, text
from shutbox.referee.watcher import SLIP_SECONDS

STUCK_ON_21 = (4, 5), (8,), (1, 6)
EVERY_LID = (3, 9), (4, 8), (5, 7), (1, 2, 6)


@pytest.fixture
def start(make_box):
    def start(game="", table=""):
        names = 'names = ["Ann", "Bob", "Cy", "Di"]'
        box = make_box(f'[game]\ndice = "real"\n{game}\n[table]\n{names}\n{table}')
        box.tap()
        return box

    return start


def shut(box, *moves):
    """Make the moves, with time for another throw after each."""
    for move in moves:
        box.shut(*move)
        box.wait(3)


def turn(box, *moves):
    shut(box, *moves)
    lift_all(box)


def quick_taps(box):
    for drive in (box.button_pin.drive_low, box.button_pin.drive_high) * 2:
        drive()
        box.wait(0.08)
    box.wait(1)


class TestAMatchWithNoTaps:
    def test_four_play_from_the_first_tap_to_the_result(self, start):
        box = start("players = 4\nrounds = 2")
        for moves in (STUCK_ON_21, EVERY_LID, [(2,)], [(9,), (2,)]) * 2:
            turn(box, *moves)
        assert each(box, "scores") == [[21, 21], [0, 0], [43, 43], [34, 34]]
        assert "Di. Score 34." in text(box)
        box.wait(SLIP_SECONDS + 1)
        assert (phase(box), box.status()["winners"]) == ("result", [2])

    def test_the_score_stays_until_the_next_lid_which_is_the_next_players(self, start):
        box = start("players = 4")
        turn(box, *STUCK_ON_21)
        box.wait(100)
        assert text(box) == (
            "Ann. To beat: 21. Score 21. Ann: 21. Bob: \N{EN DASH}. Cy: \N{EN DASH}. "
            "Di: \N{EN DASH}. Bob is next. Wrong? Tap."
        )
        box.shut(7)
        assert (box.status()["player"], box.status()["pending"]) == (2, [7])

    def test_the_last_lid_is_celebrated_at_once(self, start):
        box = start()
        shut(box, *EVERY_LID[:-1])
        box.shut(*EVERY_LID[-1])
        assert (phase(box), each(box, "scores")) == ("shut", [[0], []])

    def test_each_move_is_shown_and_said_with_what_stopping_would_cost(self, start):
        box = start(table="voice = true")
        box.shut(4)
        box.wait(1)
        box.shut(5)
        assert "That makes 9. Stopping now costs 36." in text(box)
        assert box.said[-1] == "5 down. That makes 9."
        box.wait(3)
        box.shut(2)
        assert "That makes 2. Stopping now costs 34." in text(box)

    def test_no_lid_is_refused_for_coming_quickly(self, start):
        box = start()
        for lid in 9, 8, 7, 2:
            box.shut(lid)
            assert (phase(box), box.status()["blinking"]) == ("ok", [])
        lift_all(box)
        assert each(box, "scores") == [[19], []]

    def test_a_lid_that_no_throw_allows_does_not_count(self, start):
        box = start()
        shut(box, (2,))
        box.tap()
        shut(box, (1,))
        assert phase(box) == "part"
        lift_all(box)
        assert each(box, "scores") == [[43], []]

    def test_a_child_lifts_one_lid_every_three_seconds(self, start):
        box = start()
        shut(box, *STUCK_ON_21)
        for lid in 6, 1, 8, 5:
            box.lift(lid)
            box.wait(3)
            assert "Lift the rest to score 21" in text(box)
        box.lift(4)
        assert each(box, "scores") == [[21], []]

    def test_the_next_player_may_begin_with_one_lid_overlooked(self, start):
        box = start()
        shut(box, *STUCK_ON_21)
        box.lift(4, 5, 8, 6)
        shut(box, (9,))
        assert (each(box, "scores"), box.status()["blinking"]) == ([[21], []], [1])
        box.lift(1)
        turn(box, (2,))
        assert each(box, "scores") == [[21], [34]]

    def test_a_pause_tells_an_overlooked_lid_from_a_change_of_mind(self, start):
        box = start()
        shut(box, (9,), (1, 2), (7,))
        box.lift(1, 2, 7)
        box.wait(4)
        box.shut(8)
        assert (each(box, "scores"), box.status()["blinking"]) == ([[26], []], [9])

    def test_a_broken_lid_needs_a_tap_only_after_the_move_that_uses_it(self, start):
        box = start()
        box.choose("Lid test", "Lid 5")
        box.tap()
        shut(box, (9,), (2,))
        assert "Tap if you use lid 5" in text(box)
        box.tap()
        box.tap()
        turn(box, (8,))
        assert each(box, "scores") == [[21], []]

    def test_the_lids_that_a_turn_starts_without_may_be_lifted_too(self, start):
        box = start('start = "odds"')
        box.shut(2, 4, 6, 8)
        turn(box, (9,), (1, 3))
        assert text(box).endswith("Bob: shut 2 4 6 8.")
        box.shut(2, 4, 6, 8)
        assert phase(box) == "dead"
        turn(box, (7,))
        assert each(box, "scores") == [[12], [18]]


class TestAChangeOfMind:
    @pytest.mark.parametrize("seconds", [0, 1, 30])
    def test_shutting_8_and_lifting_it_ends_nothing(self, start, seconds):
        box = start()
        box.shut(8)
        box.wait(seconds)
        box.lift(8)
        assert (phase(box), each(box, "scores")) == ("choose", [[], []])
        turn(box, (2, 6))
        assert each(box, "scores") == [[37], []]

    def test_one_move_is_swapped_for_another(self, start):
        box = start()
        shut(box, (9,), (2, 6))
        box.lift(2, 6)
        turn(box, (1, 3, 4))
        assert each(box, "scores") == [[28], []]

    @pytest.mark.parametrize(("before", "after"), [(1, 10), (5, 1)])
    def test_a_first_move_that_could_have_ended_the_turn_is_swapped(self, start, before, after):
        box = start()
        box.shut(2, 5)
        box.wait(before)
        box.lift(2, 5)
        box.wait(after)
        turn(box, (7,), (2,))
        assert each(box, "scores") == [[36], []]

    def test_a_lid_that_is_tried_and_lifted_before_another_throw_is_not_scored(self, start):
        box = start()
        shut(box, (1, 3), (2,))
        box.shut(4)
        box.wait(1)
        box.lift(4)
        box.wait(1)
        lift_all(box)
        assert each(box, "scores") == [[39], []]

    def test_a_turn_cannot_end_where_every_throw_has_a_move(self, start):
        box = start()
        turn(box, (9,), (8,))
        assert each(box, "scores") == [[], []]
        assert "Every roll has a move here" in text(box)
        assert box.status()["blinking"] == [8, 9]


class TestNoMove:
    def test_it_is_refused_with_nine_lids_open(self, start):
        box = start()
        box.tap()
        box.tap()
        assert (phase(box), each(box, "scores")) == ("choose", [[], []])
        assert "Every roll has a move here" in text(box)

    def test_a_quick_double_tap_says_it(self, start):
        box = start('start = "three-down"')
        box.shut(1, 2, 3)
        quick_taps(box)
        assert each(box, "scores") == [[39], []]

    def test_it_can_be_said_while_the_last_score_is_up(self, start):
        box = start('start = "three-down"')
        box.shut(1, 2, 3)
        shut(box, (9,))
        box.lift(9)
        assert "Bob next. No move? Tap" in text(box)
        quick_taps(box)
        assert each(box, "scores") == [[30], [39]]

    def test_a_hold_at_that_question_leads_to_the_correction(self, start):
        box = start('start = "three-down"')
        box.shut(1, 2, 3)
        turn(box, (9,), (8,))
        box.tap()
        assert text(box) == "Bob has no move? Yes: tap. Wrong score: hold."
        box.hold()
        box.tap()
        assert each(box, "scores") == [[30], []]


class TestPuttingAScoreRight:
    def test_two_taps_bring_back_the_score_before_a_sweep(self, start):
        box = start()
        shut(box, *STUCK_ON_21)
        for lid in 2, 3, 7, 9:
            box.shut(lid)
        assert (phase(box), each(box, "scores")) == ("shut", [[0], []])
        lift_all(box)
        box.tap()
        assert "Did Ann score 21?" in text(box)
        box.tap()
        assert each(box, "scores") == [[21], []]
        assert text(box).startswith("Corrected")
        box.power_cycle()
        assert each(box, "scores") == [[21], []]

    def test_a_double_tap_only_asks(self, start):
        box = start()
        turn(box, *EVERY_LID)
        quick_taps(box)
        assert (phase(box), each(box, "scores")) == ("confirm", [[0], []])

    def test_playing_on_says_no_and_the_lid_counts(self, start):
        box = start()
        turn(box, *EVERY_LID)
        box.tap()
        turn(box, (2,))
        assert each(box, "scores") == [[0], [43]]

    def test_a_yes_counts_though_the_next_player_shuts_a_lid_during_the_press(self, start):
        box = start()
        turn(box, *EVERY_LID)
        box.tap()
        box.button_pin.drive_low()
        box.wait(0.06)
        box.shut(9)
        box.button_pin.drive_high()
        box.wait(1)
        assert (each(box, "scores"), box.status()["pending"]) == ([[9], []], [9])

    def test_three_actions_go_back_into_a_turn_that_was_lifted_by_mistake(self, start):
        box = start()
        turn(box, (2,), (9,))
        box.tap()
        box.hold()
        box.tap()
        assert (each(box, "scores"), box.status()["blinking"]) == ([[], []], [2, 9])
        box.shut(2, 9)
        turn(box, (7,))
        assert each(box, "scores") == [[27], []]

    def test_a_move_that_is_taken_back_must_be_lifted(self, start):
        box = start()
        shut(box, (9,), (2, 5))
        box.choose("Take back", confirm=True)
        assert "Taken back" in text(box)
        box.tap()
        assert (phase(box), box.status()["blinking"]) == ("wrong", [2, 5])

    def test_the_rival_waits(self, start):
        box = start("players = 1", 'rival = "best"')
        turn(box, *EVERY_LID)
        box.wait(SLIP_SECONDS - 2)
        box.tap()
        box.wait(60)
        box.tap()
        assert each(box, "scores") == [[9], []]
        box.wait(60)
        assert [len(scores) for scores in each(box, "scores")] == [1, 1]
        box.shut(5)
        assert (box.status()["round"], box.status()["pending"]) == (2, [5])


class TestTheMenuInMidTurn:
    def test_lifting_the_only_lid_to_point_does_not_end_the_turn(self, start):
        box = start()
        shut(box, (2,))
        box.hold()
        box.lift(2)
        flip(box, 9)
        box.tap()
        box.wait(20)
        assert (each(box, "scores"), box.status()["blinking"]) == ([[], []], [2])
        box.shut(2)
        turn(box, (9,))
        assert each(box, "scores") == [[34], []]

    def test_tidying_every_lid_away_neither_ends_the_turn_nor_loses_it(self, start):
        box = start()
        shut(box, (2,), (7,))
        box.hold()
        box.shut(9)
        box.tap()
        lift_all(box)
        assert (each(box, "scores"), box.status()["blinking"]) == ([[], []], [2, 7])
        box.tap()
        box.tap()
        assert each(box, "scores") == [[36], []]

    def test_a_lid_that_pointed_at_a_score_starts_no_turn(self, start):
        box = start()
        turn(box, *STUCK_ON_21)
        box.hold()
        box.shut(9)
        box.tap()
        box.lift(9)
        assert (phase(box), each(box, "scores")) == ("dead", [[21], []])


class TestAPowerCut:
    @pytest.mark.parametrize("lifted", [(), (8,), (4, 5, 8, 1)])
    def test_the_turn_is_scored_with_no_tap(self, start, lifted):
        box = start()
        shut(box, *STUCK_ON_21)
        box.lift(*lifted)
        box.power_cycle()
        lift_all(box)
        assert each(box, "scores") == [[21], []]

    def test_a_lid_that_was_shut_in_the_dark_counts(self, start):
        box = start()
        shut(box, (2,))
        box.lid_pin(9).drive_low()
        box.power_cycle()
        box.wait(1)
        lift_all(box)
        assert each(box, "scores") == [[34], []]

    def test_lids_that_were_lifted_in_the_dark_end_the_turn(self, start):
        box = start()
        shut(box, *STUCK_ON_21)
        for lid in range(1, 10):
            box.lid_pin(lid).drive_high()
        box.power_cycle()
        turn(box, (2,))
        assert each(box, "scores") == [[21], [43]]


class TestAPlayerWhoTaps:
    def test_the_tap_after_the_last_lid_leaves_the_box_shut(self, start):
        box = start()
        for move in EVERY_LID:
            box.shut(*move)
            box.tap()
        assert phase(box) == "shut"
        box.tap()
        box.tap()
        assert each(box, "scores") == [[0], []]

    def test_a_forgotten_tap_costs_nothing(self, start):
        box = start()
        shut(box, *STUCK_ON_21)
        for _ in range(3):
            box.tap()
        lift_all(box)
        assert (each(box, "scores"), box.status()["player"]) == ([[21], []], 2)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "share"), [((family.CAREFUL,) * 4, 1), (family.MIX, 0.99)])
def test_a_familys_turns_are_scored_rightly(players, share):
    turns, right, _ = family.shares(players, matches=25)
    assert right.total() >= share * turns.total() > 450
