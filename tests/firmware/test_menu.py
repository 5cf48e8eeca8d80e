import pytest

from playing import (
    each,
    flip,
    labels,
    lid_for,
    lift_all,
    lit,
    menu,
    phase,
    pick,
    play,
    play_round,
    point_at,
    pointer,
    score,
    start_and_throw,
    text,
)
from shutbox.variants import GAMES

REAL = '[game]\ndice = "real"\n'
FIRST_PAGE = ["Take back", "Game", "Players", "Rival", "Match", "Class", "Language", "More", "Back"]
PAGES = FIRST_PAGE[1:-1]
NAMED_GAMES = ["Classic", "Two dice", "Pub", "Sailors", "Canoga", "Thai"]


class Hand:
    """This reads the list and counts its actions. It leaves each lid where it has moved it."""

    def __init__(self, box):
        self.box, self.actions = box, 0

    def hold(self):
        self.actions += 1
        self.box.hold()

    def tap(self):
        self.actions += 1
        self.box.tap()

    def move(self, lid):
        self.actions += 1
        self.box.shut(lid) if self.box.lid_pin(lid).state else self.box.lift(lid)

    def choose(self, *path):
        self.hold()
        for label in path:
            self.move(lid_for(self.box, label))
            self.tap()


def tidy(box):
    for lid in range(1, 10):
        if not box.lid_pin(lid).state:
            box.lift(lid)


def standing(box):
    return {key: box.status()[key] for key in ("round", "player", "dice", "open", "players")}


def step(box):
    box.press(1.1)


def step_to(box, label):
    number = lid_for(box, label)
    for _ in range(number):
        if pointer(box) != number:
            step(box)
    assert pointer(box) == number


def by_the_button(box, *path):
    box.hold()
    for label in path:
        step_to(box, label)
        box.tap()


class TestFiveActionsFromTheLobby:
    def choose(self, box, *path):
        hand = Hand(box)
        hand.choose(*path)
        assert phase(box) == "lobby"
        assert hand.actions <= 5

    def test_the_list_has_every_named_game(self, box):
        box.choose("Game")
        assert list(labels(box).values())[: len(GAMES)] == NAMED_GAMES

    @pytest.mark.parametrize("game", NAMED_GAMES)
    def test_a_named_game(self, make_box, game):
        box = make_box('[game]\nname = "pub"' if game == "Classic" else "")
        assert game not in text(box)
        self.choose(box, "Game", game)
        assert f"{game}, " in text(box)

    @pytest.mark.parametrize(("settings", "first_phase"), [("", "choose"), (REAL, "ready")])
    def test_real_dice_and_the_way_back_from_them(self, make_box, settings, first_phase):
        box = make_box(settings)
        self.choose(box, "Game", "Real dice")
        tidy(box)
        box.tap()
        assert phase(box) == first_phase

    @pytest.mark.parametrize("level", ["Easy", "Fair", "Best"])
    def test_the_rival(self, box, level):
        self.choose(box, "Rival", level)
        box.tap()
        assert [seat.get("rival") for seat in box.status()["players"]] == [
            None,
            None,
            level.lower(),
        ]

    @pytest.mark.parametrize(
        ("language", "rounds"),
        [("Deutsch", "3 Runden"), ("Español", "3 rondas"), ("Français", "3 manches")],
    )
    def test_a_language(self, box, language, rounds):
        self.choose(box, "Language", language)
        assert rounds in text(box).replace("\N{NO-BREAK SPACE}", " ")

    def test_the_voice(self, box):
        self.choose(box, "More", "Voice")
        assert "Voice on" in text(box)
        assert box.said[0] == "Voice on."


class TestTakingBackInFourActions:
    def take_back(self, box):
        hand = Hand(box)
        hand.choose("Take back")
        hand.tap()
        assert hand.actions <= 4
        assert "Taken back" in text(box)
        assert any("Taken back" in call for call in box.said)

    @pytest.mark.parametrize("move", [(2, 5), (1, 6)], ids=["lid 1 is up", "lid 1 is down"])
    def test_a_move_which_is_not_then_offered_again(self, make_box, move):
        box = make_box(REAL + "[table]\nvoice = true")
        box.tap()
        box.shut(*move)
        box.wait(3)
        self.take_back(box)
        assert set(move) - {1} <= set(box.status()["blinking"])
        assert "Tap" not in text(box)
        tidy(box)
        box.wait(30)
        assert (phase(box), box.status()["pending"]) == ("choose", [])
        assert (box.status()["player"], each(box, "scores")) == (1, [[], []])

    @pytest.mark.parametrize("slip", ["New", "Give up"])
    def test_a_match_or_a_turn_that_was_ended(self, make_box, slip):
        box = make_box("[table]\nvoice = true")
        start_and_throw(box, 2, 3)
        before = standing(box)
        box.choose(slip, confirm=True)
        self.take_back(box)
        tidy(box)
        assert (phase(box), standing(box)) == ("choose", before)


class TestTheLobbysNumberOfPlayers:
    @pytest.mark.parametrize("tidies", [False, True])
    @pytest.mark.parametrize("players", [4, 5], ids=["4", "5, whose lid points at Canoga"])
    def test_it_outlasts_the_choice_of_a_game(self, box, players, tidies):
        box.shut(players)
        Hand(box).choose("Game", "Canoga")
        if tidies:
            tidy(box)
        assert f"Canoga, 3 rounds. {players} players" in text(box)
        box.tap()
        assert (len(each(box, "name")), box.status()["pot"]) == (players, players)

    def test_it_outlasts_a_menu_in_which_nothing_is_chosen(self, box):
        box.shut(4)
        box.hold()
        box.tap()
        tidy(box)
        box.tap()
        assert len(each(box, "name")) == 4

    def test_another_lid_changes_it_afterwards(self, box):
        box.shut(4)
        Hand(box).choose("Game", "Canoga")
        tidy(box)
        box.shut(3)
        box.tap()
        assert len(each(box, "name")) == 3

    def test_the_menus_own_number_takes_its_place(self, box):
        box.shut(4)
        box.choose("Players: 6")
        box.tap()
        assert len(each(box, "name")) == 6


class TestLidsThatAreMovedInTheMenuOrTidiedAfterIt:
    @pytest.mark.parametrize("lifted", [(), (8,), (1,), (8, 1)])
    def test_they_set_no_players(self, box, lifted):
        Hand(box).choose("More", "Sound")
        for lid in lifted:
            box.lift(lid)
        box.tap()
        assert len(each(box, "name")) == 2

    @pytest.mark.parametrize("dice", ["box", "real"])
    def test_they_make_no_move(self, make_box, dice):
        box = make_box(f'[game]\ndice = "{dice}"')
        start_and_throw(box, 4, 5) if dice == "box" else box.tap()
        before = standing(box)
        Hand(box).choose("More", "Sound")  # Lids 8 and 1 make 9.
        box.tap()
        box.wait(30)
        tidy(box)
        box.wait(30)
        assert (phase(box), box.status()["pending"]) == ("choose", [])
        assert standing(box) == before

    @pytest.mark.parametrize("move", [(2,), (8,), (1, 8)])
    def test_they_end_no_turn_with_real_dice(self, make_box, move):
        box = make_box(REAL)
        box.tap()
        box.shut(*move)
        box.wait(3)
        Hand(box).choose("More", "Sound")
        tidy(box)
        box.wait(30)
        assert (box.status()["player"], each(box, "scores")) == (1, [[], []])
        assert box.status()["blinking"] == list(move)
        box.shut(*move)
        box.wait(3)
        box.shut(3, 4)
        box.wait(3)
        lift_all(box)
        assert each(box, "scores") == [[38 - sum(move)], []]

    def test_they_begin_no_turn_with_real_dice(self, make_box):
        box = make_box(REAL)
        box.tap()
        box.shut(2)
        box.wait(3)
        box.lift(2)
        Hand(box).choose("More", "Sound")
        box.wait(30)
        tidy(box)
        assert (phase(box), each(box, "scores")) == ("dead", [[43], []])

    @pytest.mark.parametrize("path", [("Match", "New"), ("More", "Off"), ("Game", "Canoga")])
    def test_they_answer_no_question(self, box, path):
        start_and_throw(box, 4, 4)
        Hand(box).choose(*path)
        question = text(box)
        tidy(box)
        flip(box, 9)
        assert (phase(box), text(box)) == ("confirm", question)
        box.tap()
        assert phase(box) == "lobby" or "Shutting down" in text(box)


class TestBack:
    @pytest.mark.parametrize("page", PAGES)
    def test_lid_9_goes_to_the_first_page_and_then_out(self, box, page):
        before = box.status()
        box.choose(page)
        assert labels(box)[9] == "Back"
        pick(box, 9)
        assert (list(labels(box).values()), pointer(box)) == (FIRST_PAGE, None)
        pick(box, 9)
        assert box.status() == before

    def test_a_tap_with_nothing_pointed_at_leaves_from_the_second_level(self, box):
        box.choose("Game")
        box.tap()
        assert phase(box) == "lobby"


class TestPointing:
    def test_lifting_a_lid_points_with_it(self, box):
        box.tap()
        play(box, ((1, 1), (2,)))
        box.hold()
        assert pointer(box) is None
        box.lift(2)
        assert (pointer(box), lit(box)) == (2, [2])
        box.tap()
        assert "Which game?" in text(box)

    def test_one_lid_serves_both_levels(self, box):
        box.hold()
        for move in box.shut, box.lift:
            move(2)
            box.tap()
        assert "Two dice, 3 rounds" in text(box)

    def test_the_list_stays_and_says_what_the_choice_does(self, box):
        box.hold()
        box.shut(4)
        assert list(labels(box).values()) == FIRST_PAGE
        assert "4 Rival. A rival, or a head start" in text(box)


class TestTheButtonAlone:
    def test_a_hold_of_a_second_steps_the_pointer_and_after_the_last_choice_to_none(self, box):
        box.hold()
        seen = []
        for _ in range(10):
            step(box)
            seen.append(lit(box))
        assert seen == [*([lid] for lid in range(1, 10)), []]
        box.tap()
        assert phase(box) == "lobby"

    @pytest.mark.parametrize("page", PAGES)
    def test_it_reaches_every_choice_of_every_page(self, box, page):
        by_the_button(box, page)
        assert list(labels(box).values()) != FIRST_PAGE
        for number in labels(box):
            step(box)
            assert pointer(box) == number
        box.tap()
        assert list(labels(box).values()) == FIRST_PAGE

    def test_it_sets_the_players_and_the_game(self, box):
        by_the_button(box, "Players", "Players: 2", "Players: 3")
        assert labels(box)[1] == "Players: 4"
        for label in "Back", "Game", "Canoga":
            step_to(box, label)
            box.tap()
        box.tap()
        assert (len(each(box, "name")), box.status()["pot"]) == (4, 4)

    def test_it_says_no_and_yes_and_takes_back(self, box):
        start_and_throw(box, 2, 3)
        by_the_button(box, "Match", "Give up")
        step(box)
        assert phase(box) == "choose"
        by_the_button(box, "Match", "Give up")
        box.tap()
        assert each(box, "scores") == [[45], []]
        by_the_button(box, "Take back")
        box.tap()
        assert (phase(box), each(box, "scores")) == ("choose", [[], []])


class TestTheChoicesInTheStatus:
    def test_they_have_a_number_a_label_and_say_which_is_current_and_which_pointed_at(self, box):
        box.choose("Language")
        box.shut(2)
        assert box.status()["choices"] == [
            {"number": 1, "label": "English", "current": True, "pointed": False},
            {"number": 2, "label": "Deutsch", "current": False, "pointed": True},
            {"number": 3, "label": "Español", "current": False, "pointed": False},
            {"number": 4, "label": "Français", "current": False, "pointed": False},
            {"number": 9, "label": "Back", "current": False, "pointed": False},
        ]

    def test_there_are_none_unless_a_list_is_shown(self, box):
        assert box.status()["choices"] == []
        box.choose("Off")
        assert (phase(box), box.status()["choices"]) == ("confirm", [])


class TestALongList:
    @pytest.fixture
    def box(self, make_box):
        box = make_box("[game]\nplayers = 9")
        box.tap()
        box.choose("Players")
        return box

    def leavers(self, *seats):
        return [f"P{seat} leaves" for seat in seats]

    def test_it_has_seven_a_page_and_turns_only_with_more(self, box):
        first = dict(enumerate(["Join", *self.leavers(1, 2, 3, 4, 5, 6), "More", "Back"], 1))
        assert labels(box) == first
        screen = box.screen()
        box.wait(10)
        assert (labels(box), box.screen()) == (first, screen)
        pick(box, 8)
        assert labels(box) == dict(enumerate(self.leavers(7, 8, 9), 1)) | {8: "More", 9: "Back"}
        pick(box, 8)
        assert labels(box) == first

    def test_the_button_alone_takes_a_choice_on_a_later_page(self, box):
        for label in "More", "P8 leaves":
            step_to(box, label)
            box.tap()
        box.tap()
        assert each(box, "out") == [seat == 8 for seat in range(1, 10)]

    def test_back_from_a_later_page_goes_to_the_first_level(self, box):
        pick(box, 8, 9)
        assert list(labels(box).values()) == FIRST_PAGE

    def test_eight_choices_need_no_second_page(self, make_box):
        box = make_box("[game]\nplayers = 7")
        box.tap()
        box.choose("Players")
        assert list(labels(box).values()) == ["Join", *self.leavers(*range(1, 8)), "Back"]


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


@pytest.mark.parametrize("choice", ["New", "Give up", "Off"])
def test_what_cannot_be_undone_asks_first(box, choice):
    start_and_throw(box, 4, 4)
    box.choose(choice)
    assert phase(box) == "confirm"
    box.press(1.1)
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
        box.choose("Players")
        point_at(box, "Join")
        assert why in text(box)
        box.tap()
        box.tap()
        lift_all(box)
    assert len(each(box, "name")) == 2


def test_leaving_in_mid_turn_passes_the_box_on_and_the_last_one_left_wins(make_box):
    box = make_box("[game]\nplayers = 3")
    start_and_throw(box, 4, 4)
    box.choose("P1 leaves")
    box.tap()
    assert box.status()["player"] == 2
    assert each(box, "out") == [True, False, False]
    box.choose("P3 leaves")
    box.tap()
    assert phase(box) == "result"
    assert box.status()["winners"] == [2]


@pytest.mark.parametrize(
    ("settings", "shown", "in_the_lobby"),
    [
        ("", ["Rounds: 3", "Rounds: 4", "Rounds: 5"], "5 rounds"),
        ("rounds = 8", ["Rounds: 8", "Rounds: 9", "Rounds: 1"], "1 round"),
        ('ends = "target"\ntarget = 20', ["Limit: 20", "Limit: 30", "Limit: 40"], "to 40"),
    ],
)
def test_each_tap_steps_the_length_on(make_box, settings, shown, in_the_lobby):
    box = make_box(f"[game]\n{settings}")
    box.choose("Game")
    point_at(box, shown[0])
    for label in shown[1:]:
        box.tap()
        assert (labels(box)[8], pointer(box)) == (label, 8)
    pick(box, 9, 9)
    assert f"Classic, {in_the_lobby}." in text(box)


def test_rules_that_cannot_go_together_are_refused_with_the_reason(make_box):
    box = make_box('[game]\nscoring = "digital"')
    box.choose("Rival")
    point_at(box, "P1: 0")
    assert "Not with digital scores" in text(box)
    box.tap()
    assert (labels(box)[5], pointer(box)) == ("P1: 0", None)


@pytest.mark.parametrize("now", [True, False])
def test_new_rules_in_mid_match_ask_whether_to_start_again(box, now):
    start_and_throw(box, 4, 4)
    box.choose("Canoga")
    assert phase(box) == "confirm"
    box.tap() if now else box.hold()
    assert ("Canoga" in text(box)) == (now)
    assert (box.status()["dice"]) == ([] if now else [4, 4])


def test_sound_is_turned_off_and_on(box):
    for offer, done in [("Turn it off", "Sound off"), ("Turn it on", "Sound on")]:
        box.choose("More")
        point_at(box, "Sound")
        assert offer in text(box)
        box.tap()
        assert done in text(box)


def test_the_lid_test_lights_each_lid_and_leaves_the_game_alone(box):
    start_and_throw(box, 1, 1)
    box.choose("Lid test")
    box.shut(1, 2, 3, 4, 5, 6)
    assert lit(box) == [1, 2, 3, 4, 5, 6]
    assert "Not seen: 7 8 9" in text(box)
    box.shut(7, 8, 9)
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


def test_a_locked_menu_hides_choices_and_the_rest_keep_their_numbers(make_box):
    box = make_box("[table]\nlocked = true")
    box.hold()
    assert labels(box) == {1: "Take back", 3: "Players", 5: "Match", 8: "More", 9: "Back"}
    pick(box, 5)
    assert labels(box) == {1: "New", 9: "Back"}
    pick(box, 9, 8)
    assert labels(box) == {1: "Sound", 2: "Voice", 3: "Large type", 4: "Help", 9: "Back"}
    pick(box, 9, 2)
    assert text(box).startswith("Menu. 1 Take back. 3 Players.")


@pytest.mark.parametrize("settings", ["", '[game]\nends = "target"', '[table]\nmode = "class"'])
def test_every_choice_of_every_page_can_be_pointed_at_and_fits(make_box, settings):
    box = make_box(settings)
    for page in range(2, 9):
        menu(box, page)
        for number, label in labels(box).items():
            flip(box, number)
            assert text(box).startswith(f"{number} {label}")
        pick(box, 9, 9)


def test_the_next_match_is_for_those_who_stayed(make_box):
    box = make_box('[game]\nplayers = 3\n[table]\nnames = ["Ann", "Bob", "Cat"]')
    box.tap()
    for choice in "Ann leaves", "New":
        box.choose(choice, confirm=True)
    assert each(box, "name") == ["Bob", "Cat"]
