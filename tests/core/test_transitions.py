"""The referee's tables, with no pins and no clock."""

import re
from pathlib import Path
from typing import get_args

import pytest

from shutbox import Rules
from shutbox.play.actions import Action, LidState, Stage
from shutbox.play.game import Game
from shutbox.play.options import Options
from shutbox.play.play_modes import BOX_DICE, IN_CLASS, REAL_DICE
from shutbox.play.refusal import NotAllowed
from shutbox.referee.gestures import action_for_a_tap, action_with_no_tap
from shutbox.referee.hints import HelpState
from shutbox.referee.position import Position
from shutbox.referee.transitions import TRANSITIONS, Details, applied
from shutbox.referee.watcher import Watcher

PLAY_MODES = {"box": {}, "real": {"dice": "real"}, "class": {"mode": "class"}}


def after(*actions, play_mode="box", dice=(1, 1)):
    """From the lobby. An action that is a tuple of lids counts them."""
    game = Game.fresh(Rules(players=1, rounds=1), Options()).with_settings(**PLAY_MODES[play_mode])
    for action in actions:
        name, move = ("count", action) if type(action) is tuple else (action, ())
        game = applied(name, Details(roll=lambda _: dice, move=move), game)
    return game


def tap_in(position):
    return action_for_a_tap(position, HelpState(), None, Watcher(position.game, position.sensed))


def test_a_match_from_lobby_to_lobby():
    actions = ["start", "throw", (2,), "end-turn", "move-on", "move-on"]
    stages = [after(*actions[:done]).stage for done in range(1, len(actions) + 1)]
    assert stages == ["due", "playing", "playing", "ended", "result", "lobby"]
    assert after(*actions).match.standings.players[0].total == 43


@pytest.mark.parametrize("action", ["throw", "count", "end-turn", "settle", "move-on", "begin"])
def test_an_action_with_no_row_is_refused(action):
    with pytest.raises(NotAllowed):
        after(action)


def test_every_stage_has_a_way_out():
    assert {stage for stage, _ in TRANSITIONS} == set(get_args(Stage))


@pytest.mark.parametrize("play_mode", [BOX_DICE, REAL_DICE, IN_CLASS], ids=lambda mode: mode.name)
def test_a_tap_means_something_however_the_lids_lie(play_mode):
    only_with_real_dice = {"lift"} if play_mode.sees_dice else set()
    assert play_mode.taps.keys() == set(get_args(LidState)) - only_with_real_dice
    assert set(play_mode.taps.values()) <= set(get_args(Action))


@pytest.mark.parametrize(
    ("play_mode", "down", "action"),
    [
        ("box", [], "hint"), ("box", [3], "hint"), ("box", [3, 5], "count"), ("box", [9], "remind"),
        ("real", [], "hint"), ("real", [1], "hint"), ("real", [9], "count"),
        ("class", [], "wrong-try"), ("class", [9], "wrong-try"), ("class", [8], "count"),
    ],
)  # fmt: skip
def test_a_tap_on_a_throw_of_eight(play_mode, down, action):
    position = Position(after("start", "throw", play_mode=play_mode, dice=(4, 4)), frozenset(down))
    assert tap_in(position) == action


def test_with_real_dice_a_tap_claims_no_move_on_a_board_that_can_be_stuck():
    position = Position(after("start", "throw", (2,), play_mode="real"), frozenset([2]))
    assert tap_in(position) == "ask-no-move"


@pytest.mark.parametrize(("play_mode", "action"), [("box", "end-turn"), ("class", None)])
def test_only_a_child_has_to_say_that_there_is_no_move(play_mode, action):
    position = Position(after("start", "throw", (2,), play_mode=play_mode), frozenset([2]))
    assert action_with_no_tap(position) == action


def test_the_diagram_in_the_manual_has_every_row():
    page = (Path(__file__).parents[2] / "docs/design.md").read_text(encoding="utf-8")
    arrows = re.findall(r"(\w+) --> \w+: (.*)", page)
    drawn = {(stage, action) for stage, actions in arrows for action in actions.split(", ")}
    assert drawn == TRANSITIONS.keys()


@pytest.mark.parametrize(("change", "games"), [({"lesson": 7}, 0), ({"sound": False}, 1)])
def test_only_setting_the_lesson_goes_back_to_its_first_game(change, games):
    game = after("start", "throw", (2,), "end-turn", play_mode="class")
    assert game.with_settings(**change).markbook.games == games
