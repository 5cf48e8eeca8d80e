"""Seeded random play looks the same, at every step, on the last release and on this version."""

import json
import math
import random
import re

import pytest

from playing import next_action
from remote import outputs
from shutbox.rules import Rules
from shutbox_firmware.settings.languages import tags, words_for

pytestmark = pytest.mark.released

STEPS = 400
NAMES = ["Zoë", "Łukasz", "Ann"]
# Each has the keys of [game], and then those of [table].
SETTINGS = {
    "classic": ({"rounds": 2}, {"names": NAMES, "review": True, "voice": True}),
    "pub": ({"name": "pub", "players": 3, "rounds": 1}, {"large": True}),
    "canoga": ({"name": "canoga", "chips": "difference"}, {"language": "de"}),
    # The menu is locked, because it now describes a knockout in other words.
    "thai-knockout": ({"name": "thai", "ends": "knockout", "players": 3}, {"locked": True}),
    "twelve-lids": ({"tiles": 12, "scoring": "digital", "rounds": 1}, {}),
    "odds-to-a-target": ({"start": "odds", "flips": "sum-or-faces", "ends": "target"}, {}),
    "real-dice": ({"dice": "real", "rounds": 2}, {"names": NAMES}),
    "class": ({"flips": "sum-or-difference", "rounds": 1}, {"mode": "class", "names": NAMES}),
    "lesson": ({"rounds": 1}, {"mode": "class", "team": True, "lesson": 7, "level": "six-lids"}),
    "rival": ({"players": 1, "rounds": 2}, {"rival": "fair", "chances": True}),
}
# CHANGELOG.md lists these as changed on purpose: Sailors' ending, and the page of endings.
CHANGED_CHOICES = {words_for(tag)(label) for tag in tags() for label in ("Sailors", "Ending")}


class RandomPlayer:
    """It mostly plays properly, and now and then fumbles, uses the menu or cuts the power."""

    def __init__(self, seed, rules):
        self.random, self.rules = random.Random(seed), rules
        self.lids = sorted(rules.lids)

    def next_steps(self, status):
        """Return some calls of MockBox, each as its name followed by its arguments."""
        if status["phase"] == "menu":
            weights = {self.pick: 10, self.tap: 3, self.hold: 1, self.fumble: 1, self.wait: 0.5}
        else:
            weights = {self.play: 40, self.fumble: 3, self.tap: 3, self.hold: 2, self.wait: 2}
        weights[self.cut_the_power] = 0.5
        [choice] = self.random.choices(list(weights), list(weights.values()))
        return choice(status)

    def play(self, status):
        seat = status["players"][status["player"] - 1] if status["players"] else {}
        if "rival" in seat and status["phase"] in ("ready", "rolling", "choose", "ok"):
            return [("wait", 1.5)]
        if status["phase"] == "choose" and not status["dice"]:
            status = status | {"dice": [self.random.randint(1, 6) for _ in range(2)]}
        if status["phase"] == "wrong":
            return [("lift", *status["pending"], *status["blinking"])]
        return [next_action(status, self.rules)]

    def pick(self, _):
        lid = self.random.randint(1, self.random.choice([4, 9]))
        return [("lift", *self.lids), ("shut", lid), ("tap",)]

    def fumble(self, _):
        lids = self.random.sample(self.lids, self.random.choice([1, 1, 2, len(self.lids)]))
        return [(self.random.choice(["shut", "lift"]), *lids)]

    def tap(self, _):
        return [self.random.choice([("tap",), ("tap",), ("press", 0.01), ("press", 1.2)])]

    def hold(self, _):
        return [("hold",)]

    def wait(self, _):
        return [("wait", self.random.choice([0.3, 0.3, 5, 5, 5, 130, 700, 1300]))]

    def cut_the_power(self, _):
        return [("power_cycle",)]


def points_at_a_changed_choice(status):
    """Go by the text, in which a label is a sentence of its own only while it is pointed at."""
    return status["phase"] == "menu" and CHANGED_CHOICES & set(re.split(r"[.?] ", status["text"]))


def as_toml(**sections):
    return "".join(
        f"[{section}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
        for section, keys in sections.items()
    )


def pytest_generate_tests(metafunc):
    """Make a third as many runs as `--seeds` asks for, since each is made with ten settings."""
    metafunc.parametrize("seed", range(math.ceil(metafunc.config.getoption("--seeds") / 3)))


@pytest.mark.long_lines  # Random rules and languages make some.
@pytest.mark.parametrize("name", SETTINGS)
def test_random_play_is_unchanged(last_release, released_box, make_box, tmp_path, name, seed):
    game, table = SETTINGS[name]
    settings, tiles = as_toml(game=game, table=table), game.get("tiles", 9)
    then = released_box(last_release, settings, tmp_path / "then", seed)
    now = make_box(settings, seed=seed)
    player = RandomPlayer(f"{name} {seed}", Rules.named(**{"name": "classic"} | game))
    status, planned, made, turns_ended = now.status(), [], [], 0
    while len(made) < STEPS:
        planned = planned or player.next_steps(status)
        method, *arguments = planned.pop(0)
        if method in ("tap", "press") and points_at_a_changed_choice(status):
            method, arguments = "hold", []
        if not any(now.screen().tobytes()) and not status["asleep"]:  # It has been shut down.
            method, arguments = "power_cycle", []
        made.append((method, *arguments))
        for box in then, now:
            getattr(box, method)(*arguments)
        shown = outputs(now, tiles)
        expected, where = then.outputs(tiles), f"at step {len(made)}, after {made[-10:]}"
        assert shown["status"] == expected["status"], where
        assert shown == expected, where
        status = shown["status"]
        turns_ended += status["phase"] in ("dead", "shut")
    assert turns_ended
