from itertools import combinations, product

import pytest

from shutbox.moves import dice_counts, legal_moves, score
from shutbox.play.game import Game
from shutbox.play.options import Options
from shutbox.referee.judge import judge
from shutbox.rules import Rules

FULL = range(1, 10)
THROWS = [(face,) for face in range(1, 7)] + list(product(range(1, 7), repeat=2))


def subsets(lids):
    return [chosen for size in range(len(lids) + 1) for chosen in combinations(lids, size)]


def allowed(flips, lids, dice):
    """The rules, said again in the plainest way."""
    adds_up = sum(lids) == sum(dice)
    return {
        "any-sum": adds_up,
        "two-at-most": adds_up and len(lids) <= 2,
        "sum-or-faces": lids == (sum(dice),) or set(lids) == set(dice),
        "one-lid": len(lids) == 1 and lids[0] in (sum(dice), *dice),
    }[flips]


@pytest.mark.parametrize("flips", ["any-sum", "two-at-most", "sum-or-faces", "one-lid"])
def test_all_512_boards_agree_with_brute_force(flips):
    boards = subsets(FULL)
    assert len(boards) == 512
    rules = Rules(flips=flips)
    for dice in THROWS:
        on_a_full_box = [lids for lids in boards if allowed(flips, lids, dice)]
        for board in boards:
            expected = [lids for lids in on_a_full_box if set(lids) <= set(board)]
            assert sorted(legal_moves(board, dice, rules)) == sorted(expected)


def test_an_eight_has_six_moves():
    assert legal_moves(FULL, (4, 4)) == [(8,), (1, 7), (2, 6), (3, 5), (1, 2, 5), (1, 3, 4)]


def test_the_number_of_moves_for_each_total():
    throws = [(1,)] + [(total // 2, total - total // 2) for total in range(2, 13)]
    counts = [len(legal_moves(FULL, dice)) for dice in throws]
    assert counts == [1, 1, 2, 2, 3, 4, 5, 6, 8, 9, 10, 12]


def test_sum_or_faces():
    sailors = Rules.named("sailors")
    assert legal_moves(FULL, (2, 3), sailors) == [(5,), (2, 3)]
    assert legal_moves(FULL, (4, 4), sailors) == [(8,), (4,)]


@pytest.mark.parametrize(
    ("one_die", "board", "counts"),
    [
        ("never", [1], (2,)),
        ("six-or-less", [1, 2, 3], (1,)),
        ("six-or-less", [3, 4], (2,)),
        ("choice", [1, 7], (2,)),
        ("choice", [5, 6], (2, 1)),
        ("choice", [2, 4], (1, 2)),
    ],
)
def test_how_many_dice(one_die, board, counts):
    assert dice_counts(board, Rules(one_die=one_die)) == counts


@pytest.mark.parametrize(("scoring", "points"), [("sum", 8), ("count", 3), ("digital", 125)])
def test_scoring(scoring, points):
    assert score([5, 1, 2], Rules(scoring=scoring)) == points
    assert score([], Rules(scoring=scoring)) == 0


@pytest.mark.parametrize(
    ("board", "dice", "cause"),
    [([10], (1, 2), "no lid 10"), ([1], (7,), "a die"), ([1], (1, 1, 1), "one die or two")],
)
def test_what_cannot_be_is_refused(board, dice, cause):
    with pytest.raises(ValueError, match=cause):
        legal_moves(board, dice)


@pytest.mark.parametrize("dice", [(1, 1), (4, 4), (6, 6)])
def test_the_verdict_on_every_position_names_the_fewest_lids_to_lift(dice):
    moves = legal_moves(FULL, dice)
    game = Game.fresh(Rules(), Options()).started(2).thrown(dice)
    for down in subsets(FULL)[1:]:
        verdict = judge(game, frozenset(down))
        fewest = min(len(set(down) - set(move)) for move in moves)
        assert verdict.phase == ("ok" if down in moves else "wrong" if fewest else "part")
        assert len(verdict.misplaced) == fewest
        assert any(set(down) - verdict.misplaced <= set(move) for move in moves)
