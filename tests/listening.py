"""These helpers play as somebody who cannot see, and who knows only what the box has said."""

import re
from itertools import combinations


def heard(box, action, *arguments):
    """Return what the box says on account of one action."""
    before = len(box.said)
    getattr(box, action)(*arguments)
    return " ".join(box.said[before:])


def numbers_in(text):
    return [int(number) for number in re.findall(r"\d+", text)]


class BlindPlayer:
    """This player plays every seat. They can feel which lids they have shut, and nothing else."""

    def __init__(self, box):
        self._box, self._down = box, set()
        self.last = box.said[-1]

    def do(self, action, *lids):
        if action in ("shut", "lift"):
            self._down = self._down | set(lids) if action == "shut" else self._down - set(lids)
        # The totals come last, after the menu or a power cut, and a player need not wait for them.
        self.last = re.sub(r"( \w+ has \d+\.)+$", "", heard(self._box, action, *lids))
        assert self.last, f"nothing was said after {action}{lids}"
        return self.last

    def choose(self, label):
        """Listen to the list for the choice's number, and point at it."""
        lid = int(re.search(rf"(\d+): {label}", self.last)[1])
        assert f"{lid}: {label}" in self.do("lift" if lid in self._down else "shut", lid)
        return self.do("tap")

    def take_a_step(self):
        if found := re.search(r"(?:[Ll]ift) ([\d, ]+)\.$", self.last):
            self.do("lift", *numbers_in(found[1]))
        elif re.search(r"Lift (all )?the lids\.$", self.last):
            self.do("lift", *self._down)
        elif found := re.search(r"(?:[Mm]ake|Need) (\d+)\.(?: Tap for a hint\.)?$", self.last):
            self._make(int(found[1]))
        else:
            assert "Tap" in self.last, f"nothing to go on in {self.last!r}"
            self.do("tap")

    def _make(self, total):
        open_lids = numbers_in(re.match(r"Open: ([\d, ]+)\.", self.do("tap"))[1])
        moves = (move for count in range(1, 5) for move in combinations(open_lids, count))
        for lid in next(move for move in moves if sum(move) == total):
            assert self.do("shut", lid).startswith(f"{lid} down.")

    def play_until(self, words):
        for _ in range(1000):
            if words in self.last:
                return self.last
            self.take_a_step()
        raise AssertionError(f"{words!r} was never said")
