"""This is a seeded model of a family that plays with real dice. `make family` prints its figures.

Its pauses are drawn from log-normal distributions. Their medians are guesses, not measurements.
"""

import random
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from playing import each, phase
from shutbox.moves import dice_counts, legal_moves, score
from shutbox.rules import Rules
from shutbox_firmware.mock import MockBox

ROUNDS = 5


@dataclass(frozen=True)
class Habits:
    name: str
    seconds_between_lids: float = 0.6
    seconds_between_lifts: float = 0.0  # At 0, one hand sweeps the lids up in a moment.
    changes_of_mind: float = 0.0  # This is a share of the throws that have a move.
    false_starts: float = 0.0  # This is a share of the throws that have none.
    taps: float = 0.0  # This is a share of the taps that a player who taps each move would make.
    power_cuts: float = 0.0  # This is a share of the turns.


CAREFUL = Habits("careful")
CHILD = Habits("child", seconds_between_lids=2.0, seconds_between_lifts=3.0)
DITHERER = Habits("changes their mind", changes_of_mind=0.3)
FORGETFUL = Habits("forgets one tap in ten", taps=0.9)
UNLUCKY = Habits("has power cuts", power_cuts=0.5)
HOPEFUL = Habits("tries a lid when stuck", false_starts=0.3)
MIX = (CHILD, DITHERER, FORGETFUL, UNLUCKY)
GAMES = ({}, {"start": "odds"}, {"start": "three-down"}, {"name": "pub"}, {"name": "thai"})


class Table:
    def __init__(self, box, rules, seed):
        self.box, self.rules, self.random = box, rules, random.Random(seed)
        self.taps = 0

    def pause(self, median, least=0.0):
        self.box.wait(least + median * self.random.lognormvariate(0, 0.5))

    def tap(self):
        self.taps += 1
        self.box.tap()

    def shut(self, lids, habits):
        for index, lid in enumerate(self.random.sample(sorted(lids), len(lids))):
            if index:
                self.pause(habits.seconds_between_lids)
            self.box.shut(lid)

    def lift(self, lids, habits):
        for lid in self.random.sample(sorted(lids), len(lids)):
            self.box.lift(lid)
            self.box.wait(habits.seconds_between_lifts)

    def throw(self, board):
        self.pause(2.5, least=1.5)
        count = self.random.choice(dice_counts(board, self.rules))
        return [self.random.randint(1, 6) for _ in range(count)]

    def try_something_else(self, board, dice, move, habits):
        """Shut another move, or with none a lid that is too small, and think better of it."""
        others = [other for other in legal_moves(board, dice, self.rules) if other != move]
        if not move:
            others = [(lid,) for lid in sorted(board) if lid < sum(dice)]
        if others := [other for other in others if set(other) != board]:
            self.shut(tried := self.random.choice(others), habits)
            self.pause(1.0)
            self.lift(tried, habits)
            self.pause(0.8)

    def say_there_is_no_move(self):
        """Tap until the box asks, and then say yes."""
        for _ in range(4):
            if phase(self.box) != "confirm":
                self.tap()
        self.tap()

    def play_a_turn(self, habits):
        """Play until the lids are up again, and return what the turn should score."""
        board, box = set(self.rules.opening), self.box
        box.shut(*self.rules.lids - board)
        cut_at = self.random.randrange(3) if self.random.random() < habits.power_cuts else None
        for number in range(len(board)):
            dice = self.throw(board)
            moves = legal_moves(board, dice, self.rules)
            move = self.random.choice(moves[:2]) if moves else ()
            if self.random.random() < (habits.changes_of_mind if move else habits.false_starts):
                self.try_something_else(board, dice, move, habits)
            if not move:
                break
            if number == cut_at:  # This move is made while the power is off.
                for lid in move:
                    box.lid_pin(lid).drive_low()
                box.power_cycle()
            else:
                self.shut(move, habits)
            if self.random.random() < habits.taps:
                self.tap()
            if not (board := board.difference(move)):
                self.pause(3.0)
                break
        if board == self.rules.opening or (board and self.random.random() < habits.taps):
            self.say_there_is_no_move()
        self.lift(self.rules.lids - board, habits)
        return score(board, self.rules)


def play_a_match(family, seed, **keys):
    """Yield each player's habits, whether their turn was scored rightly, and how often they tapped.

    A wrong score ends the match, since the box would have the wrong player from then on.
    """
    keys = {"name": "classic", "dice": "real", "players": len(family), "rounds": ROUNDS} | keys
    keys["outright"] = False
    lines = (f"{key} = {value!r}".lower() for key, value in keys.items())
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "settings.toml")
        config.write_text("\n".join(["[game]", *lines]), encoding="utf-8")
        with MockBox(config) as box:
            table, scores = Table(box, Rules.named(**keys), seed), [[] for _ in family]
            box.tap()
            for _ in range(ROUNDS):
                for seat, habits in enumerate(family):
                    table.taps = 0
                    scores[seat].append(table.play_a_turn(habits))
                    yield habits, each(box, "scores") == scores, table.taps
                    if each(box, "scores") != scores:
                        return
            box.wait(10)
            assert phase(box) in ("result", "dead", "shut")  # A tie has another round to come.


def shares(family, matches, first_seed=0):
    """Count the turns, those that were scored rightly, and the taps, by each player's habits."""
    turns, right, taps = Counter(), Counter(), Counter()
    for seed in range(first_seed, first_seed + matches):
        for habits, is_right, tapped in play_a_match(family, seed, **GAMES[seed % len(GAMES)]):
            turns[habits.name] += 1
            right[habits.name] += is_right
            taps[habits.name] += tapped
    return turns, right, taps


if __name__ == "__main__":
    families = {"Careful players": (CAREFUL,) * 4, "The mix": MIX, "False starts": (HOPEFUL,) * 4}
    for title, players in families.items():
        turns, right, taps = shares(players, matches=100, first_seed=1000)
        print(f"{title}: {right.total()} of {turns.total()} turns were scored rightly.")
        for name in turns:
            print(f"  {name}: {right[name]} of {turns[name]}, with {taps[name]} taps")
