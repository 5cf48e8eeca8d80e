"""Play outside the menu gives the last release's status and LEDs, as the manual promises."""

import json
import math
import random
import shutil

import pytest

from playing import each, faults, lift_all, lit, next_action, phase
from remote import outputs
from shutbox.moves import dice_counts, legal_moves
from shutbox.rules import Rules

pytestmark = pytest.mark.released

STEPS = 400
NAMES = ["Zoë", "Łukasz", "Ann"]
# Each has the keys of [game], and then those of [table].
SETTINGS = {
    "classic": ({"rounds": 2}, {"names": NAMES, "review": True, "voice": True}),
    "pub": ({"name": "pub", "players": 3, "rounds": 1}, {"large": True}),
    "canoga": ({"name": "canoga", "chips": "difference"}, {"language": "de"}),
    "thai-knockout": ({"name": "thai", "ends": "knockout", "players": 3}, {"locked": True}),
    "twelve-lids": ({"tiles": 12, "scoring": "digital", "rounds": 1}, {}),
    "odds-to-a-target": ({"start": "odds", "flips": "sum-or-faces", "ends": "target"}, {}),
    "class": ({"flips": "sum-or-difference", "rounds": 1}, {"mode": "class", "names": NAMES}),
    "lesson": ({"rounds": 1}, {"mode": "class", "team": True, "lesson": 7, "level": "six-lids"}),
    # The best rival leaves nothing to chance but its dice.
    "rival": ({"players": 1, "rounds": 2}, {"rival": "best", "chances": True}),
}
REAL_DICE = {
    "classic": {"rounds": 2},
    "pub": {"name": "pub", "players": 3, "rounds": 2},
    "canoga": {"name": "canoga", "rounds": 2},
    "thai": {"name": "thai", "rounds": 2},
    "twelve-lids": {"tiles": 12, "scoring": "digital", "rounds": 2},
    "odds": {"start": "odds", "rounds": 3},
}


class RandomPlayer:
    """It mostly plays properly, and now and then fumbles, looks at the menu or cuts the power."""

    def __init__(self, seed, rules):
        self.random, self.rules = random.Random(seed), rules
        self.lids = sorted(rules.lids)

    def next_steps(self, status):
        """Return some calls of MockBox, each as its name followed by its arguments."""
        if status["phase"] == "menu":
            return [("tap",)]
        weights = {self.play: 40, self.fumble: 3, self.tap: 3, self.hold: 1, self.wait: 2}
        weights[self.cut_the_power] = 0.5
        [choice] = self.random.choices(list(weights), list(weights.values()))
        return choice(status)

    def play(self, status):
        if status["phase"] == "wrong":
            return [("lift", *status["pending"], *status["blinking"])]
        return [next_action(status, self.rules)]

    def fumble(self, _):
        lids = self.random.sample(self.lids, self.random.choice([1, 1, 2, len(self.lids)]))
        return [(self.random.choice(["shut", "lift"]), *lids)]

    def tap(self, status):
        long_press = [] if status["phase"] == "ask" else [("press", 1.2)]  # There it is a hold.
        return [self.random.choice([("tap",), ("tap",), ("press", 0.01), *long_press])]

    def hold(self, status):
        """The release forgot the lobby's number of players in its menu."""
        return [("tap",)] if status["phase"] == "lobby" else [("hold",)]

    def wait(self, _):
        return [("wait", self.random.choice([0.3, 0.3, 5, 5, 5, 130, 700, 1300]))]

    def cut_the_power(self, _):
        return [("power_cycle",)]


def promised(shown):
    """Return the status keys that the release's manual lists, less the words, and the LEDs."""
    status = {
        key: value for key, value in shown["status"].items() if key not in ("text", "choices")
    }
    return {"phase": "menu"} if status["phase"] == "menu" else status | {"leds": shown["leds"]}


def is_the_rivals_turn(status):
    is_in_a_turn = status["phase"] in ("ready", "rolling", "choose", "ok", "dead", "shut")
    return is_in_a_turn and "rival" in status["players"][status["player"] - 1]


def as_toml(**sections):
    return "".join(
        f"[{section}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
        for section, keys in sections.items()
    )


def pytest_generate_tests(metafunc):
    """Make a third as many runs as `--seeds` asks for, since each is made with many settings."""
    if "seed" in metafunc.fixturenames:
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
        made.append((method, *arguments))
        for box in then, now:
            getattr(box, method)(*arguments)
        if is_the_rivals_turn(now.status()):  # Its pace is not promised.
            for box in then, now:
                box.wait(60)
        shown = outputs(now, tiles)
        where = f"at step {len(made)}, after {made[-10:]}"
        assert promised(shown) == promised(then.outputs(tiles)), where
        status = shown["status"]
        turns_ended += status["phase"] in ("dead", "shut")
    assert turns_ended


def scores(box):
    keys = "round", "playoff", "player", "open", "players", "pot", "winners"
    return {key: box.status()[key] for key in keys}


def tap_a_move(box, *lids):
    box.wait(4)
    box.shut(*lids)
    box.wait(1)
    box.tap()


def tap_no_move(box):
    box.wait(4)
    box.tap()
    box.tap()


@pytest.mark.long_lines
@pytest.mark.parametrize("goes_on_by", ["lifting", "a tap"])
@pytest.mark.parametrize("name", REAL_DICE)
def test_real_dice_that_are_tapped_as_its_manual_says_score_the_same(
    last_release, released_box, make_box, tmp_path, name, goes_on_by, seed
):
    """It says to tap after every move, the last one too, and to tap twice for no move."""
    game = REAL_DICE[name] | {"dice": "real"}
    rules, rng = Rules.named(**{"name": "classic"} | game), random.Random(f"{name} {seed}")
    settings = as_toml(game=game)
    then, now = boxes = released_box(last_release, settings, tmp_path / "then"), make_box(settings)
    while not (phase(then) == "result" and then.status()["winners"]):
        status = then.status()
        if status["phase"] == "choose":
            dice = [rng.randint(1, 6) for _ in range(dice_counts(set(status["open"]), rules)[0])]
            moves = legal_moves(status["open"], dice, rules)
            move = rng.choice(moves) if moves else ()
            for box in boxes:
                tap_a_move(box, *move) if move else tap_no_move(box)
        else:
            method, *lids = next_action(status, rules)
            shut = sorted(rules.opening - set(status["open"]))
            if status["phase"] in ("dead", "shut") and goes_on_by == "lifting" and shut:
                method, lids = "lift", shut
            for box in boxes:
                box.wait(1)
                getattr(box, method)(*lids)
        assert (phase(now), scores(now)) == (phase(then), scores(then)), status


@pytest.mark.parametrize("last_move", [(), (1, 2, 6)], ids=["no move", "the last lids"])
def test_a_real_dice_turn_that_it_saved_at_its_end_counts_once(saved_by_the_release, last_move):
    def play(box):
        for move in (3, 9), (4, 8), (5, 7):
            tap_a_move(box, *move)
        tap_a_move(box, *last_move) if last_move else tap_no_move(box)

    now = saved_by_the_release(play, down=[3, 9, 4, 8, 5, 7, *last_move])
    first = 0 if last_move else 9
    assert (phase(now), each(now, "scores")) == ("dead" if first else "shut", [[first], []])
    lift_all(now)
    assert (phase(now), now.status()["player"]) == ("choose", 2)
    play_with_no_taps(now, 2, 9)
    assert (each(now, "scores"), now.status()["winners"]) == ([[first], [34]], [1])


def test_its_score_is_kept_if_the_lids_were_lifted_for_the_upgrade(saved_by_the_release):
    def play(box):
        tap_a_move(box, 2)
        tap_no_move(box)

    now = saved_by_the_release(play, down=[])
    play_with_no_taps(now, 2, 9)
    assert (each(now, "scores"), now.status()["winners"]) == ([[43], [34]], [2])


@pytest.mark.parametrize("pending", [[], [7]], ids=["after a tap", "before a tap"])
@pytest.mark.parametrize("taps", [True, False], ids=["with taps", "with none"])
def test_a_real_dice_turn_that_it_saved_half_way_goes_on(saved_by_the_release, pending, taps):
    def play(box):
        tap_a_move(box, 2)
        tap_a_move(box, 3, 9)
        box.shut(*pending)

    now = saved_by_the_release(play, down=[2, 3, 9, *pending])
    assert (now.status()["player"], each(now, "scores")) == (1, [[], []])
    assert lit(now) == sorted([2, 3, 9, *pending])
    if taps:
        tap_a_move(now, 7)
        tap_no_move(now)
        lift_all(now)
    else:
        play_with_no_taps(now, 7)
    assert each(now, "scores") == [[24], []]
    play_with_no_taps(now, 2, 9)
    assert (each(now, "scores"), now.status()["winners"]) == ([[24], [34]], [1])


def play_with_no_taps(box, *lids):
    for lid in lids:
        box.wait(4)
        box.shut(lid)
    box.wait(4)
    lift_all(box)


@pytest.fixture
def saved_by_the_release(last_release, released_box, make_box, tmp_path):
    """Play on the release, upgrade with those lids down, and tap to carry on."""

    def upgrade(play, down):
        settings = as_toml(game={"dice": "real", "rounds": 1})
        # A new MockBox has its lids up, so they are laid out before it is given the save.
        now = make_box(settings, state_dir=tmp_path / "state")
        now.shut(*down)
        now.close()
        shutil.rmtree(tmp_path / "state")
        then = released_box(last_release, settings, tmp_path / "state")
        then.tap()
        play(then)
        then.close()
        now.power_cycle()
        assert (phase(now), faults(now)) == ("ask", "")
        now.tap()
        return now

    return upgrade
