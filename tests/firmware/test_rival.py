"""The box plays a seat."""

from collections import Counter

import pytest

from playing import (
    act,
    each,
    faults,
    labels,
    lift_all,
    lit,
    phase,
    pick,
    point_at,
    score,
    take_back,
    text,
    throw,
)
from playing import why_it_is_final as why_final
from rivalry import a_round, against, is_its_turn, watch_it_play
from shutbox import Coach, Rules, legal_moves
from shutbox.play import rival
from shutbox.referee.watcher import SLIP_SECONDS
from shutbox.variants import GAMES
from storing import query

LOSES_43 = (1, 1, 1, 1)
SHUTS_THE_BOX = (4, 5, 4, 4, 3, 4, 3, 3, 2, 3, 2, 2, 3, 2, 1)


def its_turn(make_box, settings, *dice, **options):
    box = make_box(settings, **options)
    box.tap()
    score(box, 40)
    box.load_dice(*dice)
    lift_all(box)
    return box


def longest_turn(throws):
    """Allow three seconds for each throw with its move, and four for the start and the score."""
    return 3 * throws + 4


def test_it_is_chosen_in_the_menu_and_sits_last(box):
    assert "rival" not in str(box.status())
    box.choose("Rival", "Fair")
    assert "P1, P2, Box (fair)" in text(box)
    assert [player.get("rival") for player in box.status()["players"]] == [None, None, "fair"]


def test_once_the_lids_are_up_it_shows_each_throw_and_then_its_move(make_box):
    box = make_box(against("best"))
    box.tap()
    score(box, 40)
    box.load_dice(4, 5, 1, 1, 1, 1)
    box.tap()
    box.tap()
    box.wait(20)
    assert (phase(box), box.status()["blinking"]) == ("lift", [2, 3])
    lift_all(box)
    box.wait(2.3)
    assert (phase(box), lit(box)) == ("ok", [9])
    assert "Dice 4 and 5. I shut 9" in text(box)
    seen = watch_it_play(box)
    assert " ".join(status["phase"] for status, _ in seen) == "ok rolling choose ok rolling dead"
    assert min(seconds for status, seconds in seen[1:] if status["dice"]) >= 0.8
    assert (phase(box), each(box, "total"), box.status()["winners"]) == ("result", [40, 34], [2])


@pytest.mark.parametrize("tiles", [9, 12])
def test_its_longest_turn_shows_every_move_for_long_enough_to_read(make_box, monkeypatch, tiles):
    monkeypatch.setattr(rival, "move_for", lambda level, board, *_: (max(board),))
    box = make_box(against("best", f'rounds = 1\nname = "thai"\ntiles = {tiles}'))
    box.tap()
    box.choose("Give up")
    box.tap()
    for lid in range(tiles, 1, -1):
        box.load_dice(lid // 2, lid - lid // 2)
    box.load_dice(1, 1)
    box.tap()
    seen = watch_it_play(box)
    moves = [seconds for status, seconds in seen if status["phase"] == "ok"]
    assert len(moves) == tiles
    assert min(moves) >= 1.4
    assert seen[-1][0]["phase"] == "shut"
    assert sum(seconds for _, seconds in seen) < longest_turn(tiles)


def test_a_tap_hurries_it_and_changes_no_move(make_box):
    slow, quick = (its_turn(make_box, against("best"), *SHUTS_THE_BOX) for _ in range(2))
    quick.tap()
    times = [sum(seconds for _, seconds in watch_it_play(box)) for box in (slow, quick)]
    assert times[1] < times[0] / 2
    assert each(slow, "total") == each(quick, "total") == [40, 0]


def test_tapping_on_and_on_stops_at_the_result(make_box):
    box = its_turn(make_box, against("best"), *LOSES_43)
    for _ in range(20):
        box.button_pin.drive_low()
        box.wait(0.1)
        box.button_pin.drive_high()
        box.wait(0.6)
    assert (phase(box), box.status()["winners"]) == ("result", [1])
    box.wait(1)
    box.tap()
    assert phase(box) == "lobby"


def test_it_does_not_throw_while_the_button_is_held_to_take_a_slip_back(make_box):
    box = make_box(against("best", 'dice = "real"'))
    box.tap()
    box.shut(2)
    for _ in "move", "no move", "yes", "go on":
        box.tap()
    box.lift(2)
    take_back(box)
    assert (phase(box), box.status()["player"], each(box, "total")) == ("fix", 1, [0, 0])


def test_a_knock_does_nothing(make_box):
    calm, knocked = (its_turn(make_box, against("easy"), seed=4) for _ in range(2))
    watch_it_play(calm)
    while is_its_turn(knocked):
        knocked.shut(1, 5, 9)
        assert phase(knocked) not in ("lift", "wrong", "fix", "part")
        knocked.lift(1, 5, 9)
        knocked.wait(0.4)
    assert knocked.status() == calm.status()


def test_a_power_cut_at_any_moment_keeps_every_throw_that_was_shown(make_box, tmp_path):
    box = its_turn(make_box, against("fair"), state_dir=tmp_path / "state", seed=3)
    cuts = 0
    while is_its_turn(box):
        box.wait(0.7 + cuts % 4 * 0.6)
        before = box.status()
        box.power_cycle()
        cuts += 1
        if before["dice"]:
            assert (box.status()["dice"], box.status()["open"]) == (before["dice"], before["open"])
        if phase(box) == "ask":
            box.tap()
    assert cuts > 3 and faults(box) == "" and box.status()["winners"]


def test_it_waits_for_the_menu_and_cannot_be_made_to_give_up_or_go_back(make_box):
    box = its_turn(make_box, against("best"), *SHUTS_THE_BOX)
    box.choose("Match")
    before = box.status()["open"]
    point_at(box, "Give up")
    assert "It is the box's turn" in text(box)
    box.wait(20)
    assert box.status()["open"] == before
    for _ in "refused", "leave":
        box.tap()
    watch_it_play(box)
    assert each(box, "total") == [40, 0]
    assert "roll is final" in why_final(box)


def test_with_real_dice_it_throws_the_boxs_own(make_box):
    box = make_box(against("best", 'rounds = 2\ndice = "real"'))
    box.tap()
    box.shut(2, 7)
    box.wait(3)
    box.load_dice(*LOSES_43)
    box.lift(2, 7)
    box.wait(SLIP_SECONDS + 0.1)
    assert [1, 1] in [status["dice"] for status, _ in watch_it_play(box)]
    assert each(box, "total") == [36, 43]
    assert "roll is final" in why_final(box)


def test_it_plays_for_chips_and_in_a_play_off(make_box):
    box = make_box(against("best", 'rounds = 1\nchips = "pot"'))
    box.tap()
    a_round(box, 43, *LOSES_43)
    assert "It's a tie" in text(box)
    box.tap()
    a_round(box, 40, *LOSES_43)
    assert (box.status()["winners"], each(box, "chips")) == ([1], [1, -1])


def test_somebody_who_joins_plays_before_it_and_the_rematch_has_it_last(make_box):
    box = make_box(against("easy", "rounds = 2"))
    box.tap()
    a_round(box, 40, *LOSES_43)
    box.choose("Join", confirm=True)
    box.tap()
    score(box, 40)
    lift_all(box)
    assert box.status()["player"] == 3
    a_round(box, 40, *LOSES_43)
    box.tap()
    box.tap()
    assert each(box, "name") == ["P1", "P2", "Box (easy)"]


def test_nine_people_still_have_a_rival_and_nobody_can_take_it_out(make_box):
    box = make_box(against("best", players=9))
    box.tap()
    assert len(each(box, "name")) == 10
    box.choose("Players")
    listed = list(labels(box).values())
    pick(box, 8)
    listed += labels(box).values()
    assert [label for label in listed if "leaves" in label] == [
        f"P{n} leaves" for n in range(1, 10)
    ]


def test_a_class_marks_only_the_child_and_shares_the_same_dice(make_box):
    lesson = 'mode = "class"\nlesson = 7'
    boxes = [make_box(against(level, "rounds = 2", lesson)) for level in ("off", "best")]
    for box in boxes:
        while (box.status()["round"], phase(box)) != (2, "choose"):
            watch_it_play(box, step=1) if is_its_turn(box) and phase(box) != "lift" else act(box)
    assert boxes[0].status()["dice"] == boxes[1].status()["dice"]
    for box in boxes:
        box.choose("Marks")
    assert text(boxes[0]) == text(boxes[1])
    assert "right, 0 wrong" in text(boxes[0])


@pytest.mark.slow
@pytest.mark.parametrize("large", ["false", "true"])
@pytest.mark.parametrize(
    "game",
    [f'name = "{name}"' for name in GAMES]
    + ['start = "odds"\nscoring = "count"', 'tiles = 12\nscoring = "digital"']
    + ['tiles = 12\nflips = "sum-difference-or-product"\nends = "target"\ntarget = 20'],
)
def test_it_plays_every_game_by_its_rules(make_box, tmp_path, game, large):
    table = f'large = {large}\nnames = ["Wolfeschlegelsteinha"]'
    box = make_box(against("fair", f"rounds = 2\n{game}", table), state_dir=tmp_path / "state")
    rules = box._service.referee.game.rules
    while not (phase(box) == "result" and box.status()["winners"]):
        if not is_its_turn(box) or phase(box) == "lift":
            act(box, rules)
            continue
        seen = watch_it_play(box)
        throws = [status["phase"] for status, _ in seen].count("rolling")
        assert sum(seconds for _, seconds in seen) < longest_turn(throws)
        for status in (status for status, _ in seen if status["phase"] == "ok"):
            assert tuple(status["pending"]) in legal_moves(status["open"], status["dice"], rules)
    assert query(tmp_path / "state", "SELECT count(*) FROM turns WHERE seat = 2") != [(0,)]


def test_easy_takes_each_move_alike_and_best_only_the_best():
    draws = iter([at / 600 for at in range(600) for _ in range(2)] * 2)
    board, coach = Rules().lids, Coach()

    def moves(level, count):
        return Counter(
            rival.move_for(level, board, (4, 4), coach, draws.__next__) for _ in range(count)
        )

    assert moves("easy", 600) == dict.fromkeys(legal_moves(board, (4, 4)), 100)
    assert moves("best", 1200) == {(8,): 1200}


def test_changing_it_in_mid_match_offers_to_start_again(box):
    box.tap()
    throw(box, 4, 5)
    box.choose("Rival", "Best")
    assert "use the new rules?" in text(box)
