"""A row in variants.py, and its words, are all that a new rule takes."""

import math

import pytest

from playing import each, phase, start_and_throw, text
from shutbox.rules import Rules, name_of
from shutbox.variants import FLIPS, GAMES, FlipRule
from shutbox.wording.rules import KEYS, Value


@pytest.fixture(autouse=True)
def product(monkeypatch):
    monkeypatch.setitem(FLIPS, "product", FlipRule(target=math.prod))
    words = Value("Product", "Multiply the dice", hint="Make {target}")
    monkeypatch.setitem(KEYS["flips"].values, "product", words)


def test_it_is_played_to_its_own_target(make_box):
    box = make_box('[game]\nflips = "product"')
    start_and_throw(box, 6, 6)
    assert "make 36" in text(box)
    box.shut(*range(1, 8))
    assert "Need 8" in text(box)
    for _ in range(3):
        box.tap()
    assert "Best move: 6 lids" in text(box)
    box.shut(8)
    assert "8 lids. Tap!" in text(box)
    box.load_dice(2, 2)
    box.tap()
    assert "Can't make 4" in text(box)
    assert each(box, "total") == [9, 0]


def test_a_class_is_not_told_the_target_and_is_marked_on_it(make_box):
    box = make_box('[game]\nflips = "product"\n[table]\nmode = "class"')
    start_and_throw(box, 3, 5)
    box.shut(8)
    box.tap()
    assert phase(box) == "part"
    assert "Multiply the dice" in text(box)
    for _ in range(12):
        assert "15" not in text(box)
        assert "8" not in text(box)
        box.wait(1)
    box.choose("Marks")
    assert "Sum 15: wrong 1 of 1" in text(box)


def test_every_named_game_goes_by_its_own_name():
    assert [name_of(Rules.named(name)) for name in GAMES] == list(GAMES)
