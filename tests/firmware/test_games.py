"""Every game and house rule, through the pins."""

import pytest

from playing import (
    LONGEST_NAME,
    SHUT_THE_BOX,
    act,
    each,
    lift_all,
    lit,
    phase,
    play,
    play_round,
    play_to_the_end,
    point_at,
    score,
    start_and_throw,
    text,
    throw,
)
from shutbox.rules import Rules
from shutbox.variants import GAMES


@pytest.mark.parametrize("name", GAMES)
def test_each_named_game_is_chosen_on_the_box_and_played_to_its_end(box, name):
    box.choose(name.replace("-", " ").capitalize())
    assert name.replace("-", " ") in text(box).lower()
    status = play_to_the_end(box, Rules.named(name))
    assert len(status["winners"]) == 1
    assert sum(each(box, "chips")) == 0
    assert status["pot"] == 0
    assert any(each(box, "chips")) == (name == "canoga")


def test_everybody_going_out_together_is_said_plainly(make_box):
    box = make_box('[game]\nends = "knockout"')
    for scores in (40, 39), (34, 34):
        box.tap()
        play_round(box, *scores)
    assert "All reached 45: lowest wins" in text(box)
    assert box.status()["winners"] == [2]


def test_a_lone_player_plays_a_knockout_until_out(make_box):
    box = make_box('[game]\nends = "knockout"\nplayers = 1')
    for points, winners in (0, []), (40, []), (34, [1]):
        box.tap()
        play_round(box, points)
        assert box.status()["winners"] == winners


def test_the_pot_and_each_players_chips_are_on_the_screen(make_box):
    box = make_box('[game]\nname = "canoga"\nchips = "difference"')
    box.tap()
    assert "Pot 2. P1's turn. You put 1 chip in the pot" in text(box)
    play_round(box, 34, 38)
    assert "Pot 3. P1: 34, up 3 chips. P2: 38, down 6 chips" in text(box)
    box.tap()
    assert "P1: 34, up 3 chips" in text(box)
    score(box, 40)
    lift_all(box)
    assert "P2: 38, down 6 chips" in text(box)


@pytest.mark.parametrize(
    ("flips", "lids", "why"),
    [
        ("two-at-most", (1, 3, 4), "Use only one or two lids"),
        ("two-at-most", (1, 2, 4), "Too many"),
        ("one-lid", (3, 5), "Shut the total, or one die"),
        ("sum-or-faces", (1, 7), "Shut the total, or both dice"),
        ("sum-or-faces", (1, 2), "Won't work"),
    ],
)
def test_each_kind_of_flip_says_why_not(make_box, flips, lids, why):
    box = make_box(f'[game]\nflips = "{flips}"')
    start_and_throw(box, 3, 5)
    box.shut(*lids)
    assert phase(box) == "wrong"
    assert why in text(box)


@pytest.mark.parametrize(
    ("shut_first", "seconds", "dice"),
    [([], 0.1, 2), ([], 0.9, 2), ([], 1.2, 1), ([6, 5, 4], 0.1, 1), ([6, 5, 4], 1.2, 2)],
)
def test_what_is_shaking_is_what_is_thrown(make_box, shut_first, seconds, dice):
    box = make_box('[game]\nname = "pub"')
    box.tap()
    play(box, *[((lid // 2, lid - lid // 2), (lid,)) for lid in [9, 8, 7, *shut_first]])
    assert "hold for 1 s" in text(box)
    box.button_pin.drive_low()
    box.wait(seconds)
    assert f"Let go for {dice}" in text(box)
    box.button_pin.drive_high()
    box.wait(1)
    assert len(box.status()["dice"]) == dice


def test_a_long_press_throws_two_dice_where_there_is_no_choice(make_box):
    box = make_box('[game]\nname = "pub"')
    box.tap()
    box.press(2)
    assert len(box.status()["dice"]) == 2


class TestRealDice:
    @pytest.fixture
    def box(self, make_box):
        box = make_box('[game]\ndice = "real"')
        box.tap()
        return box

    def test_the_box_says_how_many_to_throw_and_takes_what_some_throw_would_allow(self, box):
        assert phase(box) == "choose"
        assert box.status()["dice"] == []
        assert "Roll 2 dice" in text(box)
        for lid, expected in (1, "part"), (9, "ok"):
            box.shut(lid)
            assert phase(box) == expected

    def test_a_lid_that_no_throw_allows_is_wrong(self, make_box):
        box = make_box('[game]\nname = "two-dice"\ndice = "real"')
        box.tap()
        for lids in (3, 9), (4, 8), (5, 7), (2, 6):
            box.shut(*lids)
            box.tap()
        box.shut(1)
        box.tap()
        assert (phase(box), each(box, "scores")) == ("wrong", [[], []])

    def test_the_last_lid_shuts_the_box_and_a_tap_after_it_changes_no_score(self, box):
        for _, lids in SHUT_THE_BOX[:3]:
            box.shut(*lids)
            box.tap()
        box.shut(1, 2, 6)
        assert (phase(box), each(box, "scores")) == ("shut", [[0], []])
        box.tap()
        assert (phase(box), each(box, "scores")) == ("shut", [[0], []])

    def test_the_pot_and_chips_are_shown_though_there_is_no_ready(self, make_box):
        box = make_box('[game]\nname = "canoga"\ndice = "real"')
        box.tap()
        assert "Pot 2" in text(box)
        for _ in range(2):
            box.shut(2)
            box.lift(2)
        box.shut(9)
        assert "down 1 chip" in text(box)

    def test_no_move_asks_first(self, box):
        box.shut(2)
        box.tap()
        box.tap()
        assert phase(box) == "confirm"
        box.shut(9)
        assert phase(box) == "ok"
        for expected in "choose", "confirm", "dead", "lift":
            box.tap()
            assert phase(box) == expected
        box.lift(2, 9)
        assert phase(box) == "choose"
        assert box.status()["player"] == 2
        assert each(box, "total") == [34, 0]


class TestTheCoach:
    def ask(self, box):
        start_and_throw(box, 5, 6)
        for _ in range(4):
            box.tap()

    def test_the_third_hint_is_the_best_move_and_stays_while_it_is_made(self, box):
        self.ask(box)
        assert "Best move: 2+9" in text(box)
        assert "9% chance to shut all" in text(box)
        box.shut(9)
        assert box.status()["blinking"] == [2]

    def test_large_type_gives_way_to_the_odds(self, box, make_box):
        large = make_box("[table]\nlarge = true")
        for each_box in box, large:
            self.ask(each_box)
        assert large.screen().tobytes() == box.screen().tobytes()

    def test_it_is_never_given_in_a_game_with_chips(self, make_box):
        box = make_box('[game]\nname = "canoga"')
        self.ask(box)
        assert "Try lid 9" in text(box)

    def test_play_goes_on_while_the_coach_is_still_thinking(self, make_box, monkeypatch):
        monkeypatch.setattr(
            "shutbox_firmware.workers.background.BackgroundTasks.step", lambda *_: 0.1
        )
        box = make_box()
        self.ask(box)
        assert "Thinking" in text(box)
        monkeypatch.undo()
        box.wait(0.2)
        assert "Best move" in text(box)

    @pytest.mark.parametrize("review", [True, False])
    def test_the_review_is_shown_only_if_asked_for(self, make_box, review):
        box = make_box(f"[table]\nreview = {str(review).lower()}")
        box.tap()
        play(box, ((5, 6), (1, 2, 3, 5)))
        throw(box, 1, 2)
        assert ("Better moves save 11.6" in text(box)) == review


@pytest.mark.parametrize("tiles", [10, 12])
def test_bigger_boxes_need_only_their_size(make_box, tiles):
    box = make_box(f"[game]\ntiles = {tiles}")
    assert lit(box, tiles) == []
    start_and_throw(box, 6, 6)
    for lid in range(1, tiles + 1):
        box.shut(lid)
        assert box.status()["pending"] == [lid]
        assert lit(box, tiles) == [lid]
        box.lift(lid)
    box.shut(10, 2)
    box.close()
    assert lit(box, tiles) == []


def test_the_shift_registers_noise_never_reaches_the_leds(make_box):
    box = make_box("[game]\ntiles = 12")
    assert not any(change.state for lid in range(1, 13) for change in box.led_pin(lid).states)


def test_lid_ten_is_not_a_number_of_players(make_box):
    box = make_box("[game]\ntiles = 12")
    box.shut(10)
    box.tap()
    assert len(each(box, "name")) == 2


LONG_NAMES = f'["{"W" * 60}", "{LONGEST_NAME}", "ÉÅÑÖ gjpqy Łukasz", "Ångström", "Zoë"]'


@pytest.mark.parametrize("table", ["", "large = true", "review = true"])
@pytest.mark.parametrize(
    "game",
    [
        {"scoring": "digital", "chips": "second-chip", "rounds": 2},
        {"name": "sailors", "chips": "difference", "target": 100},
        {"flips": "one-lid", "one_die": "choice", "rounds": 1},
    ],
    ids=["digital", "knockout", "one-lid"],
)
@pytest.mark.slow
def test_nothing_is_clipped_with_nine_long_names_and_twelve_lids(make_box, game, table):
    """The check on every frame is in conftest.py."""
    game |= {"tiles": 12, "players": 9}
    keys = "\n".join(f"{key} = {value!r}" for key, value in game.items())
    box = make_box(f"[game]\n{keys}\n[table]\nnames = {LONG_NAMES}\n{table}")
    rules = Rules.named(**{"name": "classic"} | game)
    box.tap()
    for label in f"{'W' * 60} leaves", "ÉÅÑÖ gjpqy Łukasz leaves", "Give up":
        box.choose(label)
        box.hold()
    box.choose("Players")
    point_at(box, "Join")
    box.tap()
    box.tap()
    lift_all(box, 12)
    while not (phase(box) == "lobby" and box.status()["winners"]):
        if phase(box) == "result":
            box.wait(30)
        elif phase(box) == "choose" and len(box.status()["open"]) == 12:
            for _ in range(3):
                box.tap()
            box.shut(*range(1, 13))
            box.tap()
            lift_all(box, 12)
        act(box, rules)
    assert len(each(box, "name")) == 9
