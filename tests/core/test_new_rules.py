"""The starts, the arithmetic flips and Thai, on every board, against the rules said plainly."""

from functools import cache
from itertools import combinations, product

import pytest

from shutbox import Coach, Rules, legal_moves, play_turn
from shutbox.play import rival

ONE_DIE = [(face,) for face in range(1, 7)]
TWO_DICE = list(product(range(1, 7), repeat=2))
FLIPS = ["sum-or-difference", "sum-difference-or-product"]


def subsets(lids):
    return [some for size in range(len(lids) + 1) for some in combinations(sorted(lids), size)]


def is_allowed(flips, lids, dice):
    if flips == "one-lid":
        return len(lids) == 1 and lids[0] in (sum(dice), *dice)
    totals = [sum(dice)]
    if len(dice) == 2 and "difference" in flips:
        totals.append(abs(dice[0] - dice[1]))
    if len(dice) == 2 and "product" in flips:
        totals.append(dice[0] * dice[1])
    return bool(lids) and sum(lids) in totals


class Plainly:
    def __init__(self, rules):
        self.rules, self.value = rules, cache(self._value)
        self._allowed = {
            dice: [set(lids) for lids in subsets(rules.lids) if is_allowed(rules.flips, lids, dice)]
            for dice in ONE_DIE + TWO_DICE
        }

    def moves(self, board, dice):
        return [move for move in self._allowed[dice] if move <= board]

    def throws(self, board):
        return ONE_DIE if self.rules.one_die == "six-or-less" and sum(board) <= 6 else TWO_DICE

    def _value(self, board):
        """The chance to shut, and the expected score."""
        if not board:
            return 1, 0
        chance = expected = 0
        for dice in (throws := self.throws(board)):
            after = [self.value(board - move) for move in self.moves(board, dice)]
            chance += max((c for c, _ in after), default=0) / len(throws)
            expected += min((e for _, e in after), default=sum(board)) / len(throws)
        return chance, expected


NEW = [Rules(flips=flips) for flips in FLIPS] + [Rules.named("thai")]
LARGE = [pytest.param(Rules(tiles=12, flips=flips), marks=pytest.mark.slow) for flips in FLIPS]


@pytest.mark.parametrize("rules", NEW + LARGE)
def test_the_moves_and_the_odds_of_every_board(rules):
    plainly, coach = Plainly(rules), Coach(rules)
    for board in map(frozenset, subsets(rules.lids)):
        for dice in ONE_DIE + TWO_DICE:
            expected = sorted(tuple(sorted(move)) for move in plainly.moves(board, dice))
            assert sorted(legal_moves(board, dice, rules)) == expected
        odds = coach.odds(board)
        found = float(odds.shut_chance), float(odds.expected_score)
        assert found == pytest.approx(plainly.value(board), abs=1e-9)


@pytest.mark.parametrize(
    ("start", "lids"),
    [("odds", {1, 3, 5, 7, 9}), ("evens", {2, 4, 6, 8}), ("three-down", {4, 5, 6, 7, 8, 9})],
)
def test_a_start_opens_only_its_own_lids_and_the_rest_score_nothing(start, lids):
    rules = Rules(start=start)
    assert (rules.opening, rules.lids) == (lids, set(range(1, 10)))
    plainly, coach = Plainly(rules), Coach(rules)
    for board in map(frozenset, subsets(lids)):
        assert float(coach.odds(board).expected_score) == pytest.approx(plainly.value(board)[1])
    faces = iter((1, 2) if start == "evens" else (1, 1))
    assert play_turn(None, faces.__next__, rules) == sum(lids)


def test_a_start_must_leave_a_lid_open():
    with pytest.raises(ValueError, match="leaves no lid open"):
        Rules(tiles=3, start="three-down")


def test_a_product_can_take_eight_lids_and_a_double_has_no_difference():
    rules = Rules(flips="sum-difference-or-product")
    assert legal_moves(range(1, 9), (6, 6), rules)[-1] == tuple(range(1, 9))
    assert legal_moves([1, 5], (3, 3), Rules(flips="sum-or-difference")) == [(1, 5)]
    assert legal_moves([1, 2, 9], (3,), rules) == [(1, 2)]


def test_each_rivals_average_agrees_with_a_plain_recursion():
    plainly = Plainly(Rules())

    @cache
    def average(board, care):
        def after(dice):
            left = [board - move for move in plainly.moves(board, dice)]
            if not left:
                return sum(board)
            best = min(left, key=lambda each: (plainly.value(each)[1], -plainly.value(each)[0]))
            at_random = sum(average(each, care) for each in left) / len(left)
            return care * average(best, care) + (1 - care) * at_random

        return sum(map(after, plainly.throws(board))) / len(plainly.throws(board)) if board else 0

    found = {level: rival.average_of(level, Rules()) for level in rival.BEST_MOVE_CHANCE}
    for level, care in rival.BEST_MOVE_CHANCE.items():
        assert found[level] == pytest.approx(average(Rules().lids, care))
    assert found["best"] == pytest.approx(float(Coach().odds(range(1, 10)).expected_score))
    assert found["fair"] == pytest.approx((found["easy"] + found["best"]) / 2, abs=0.2)
