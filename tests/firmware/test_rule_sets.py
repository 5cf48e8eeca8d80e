"""A leaderboard goes by its rules, and not by what they are called."""

import shutil
from pathlib import Path

import pytest

from playing import play_round
from shutbox import Rules
from shutbox.play.classroom import Classroom
from shutbox.rules import name_of
from shutbox.variants import GAMES
from shutbox.wording.rules import KEYS, Value
from shutbox_firmware.store.rule_sets import RuleSet
from storing import query
from visiting import WEB, call


def boards(box):
    return call(box, "/api/records?period=all")[1]


def labels(box):
    return [each["label"] for each in boards(box)["boards"]]


def play_a_match(box):
    box.tap()
    play_round(box, 34, 43)
    box.tap()


@pytest.fixture
def name_a_game(monkeypatch):
    def name(key, label, **rules):
        monkeypatch.setitem(GAMES, key, rules)
        monkeypatch.setitem(KEYS["name"].values, key, Value(label, ""))
        name_of.cache_clear()

    yield name
    name_of.cache_clear()


def test_naming_a_new_game_splits_no_leaderboard(make_box, name_a_game):
    box = make_box(f'{WEB}[game]\nflips = "two-at-most"\nrounds = 1')
    play_a_match(box)
    assert labels(box) == ["Classic, 1 round · Lids: Two lids"]
    name_a_game("pairs", "Pairs", flips="two-at-most")
    play_a_match(box)
    assert labels(box) == ["Pairs, 1 round"]
    assert boards(box)["turns"] == 4


@pytest.mark.parametrize("version", [1, 2])
def test_a_match_joins_the_leaderboard_that_an_older_store_has_for_it(make_box, tmp_path, version):
    shutil.copy(Path(__file__).parents[1] / f"stores/format-{version}.db", tmp_path / "shutbox.db")
    box = make_box(f'{WEB}[table]\nnames = ["Zoë", "Łukasz"]', state_dir=tmp_path)
    box.hold()
    box.tap()
    assert query(tmp_path, "SELECT rule_set FROM matches") == [(1,), (2,), (2,)]
    assert labels(box) == ["Canoga, 3 rounds", "Classic, 1 round · In class: Dots"]


@pytest.mark.parametrize(
    ("rules", "classroom", "key"),
    [
        (Rules(players=5, target=30), None, "rounds=3"),
        (Rules(ends="knockout", rounds=7), None, "ends=knockout target=45"),
        (Rules.named("sailors"), None, "ends=last-standing flips=sum-or-faces target=45"),
        (Rules.named("pub", tiles=12), None, "one_die=choice outright=true rounds=3 tiles=12"),
        (Rules(), Classroom("pips", False, 7, game=2), "class=pips rounds=3 shared_dice=true"),
    ],
)
def test_the_keys_that_stores_hold_never_change(rules, classroom, key):
    assert RuleSet(rules, classroom).key == key
