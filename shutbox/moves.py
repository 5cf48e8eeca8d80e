"""What a throw allows, how many dice are thrown, and what a board scores."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations, combinations_with_replacement

from shutbox.rules import CLASSIC, Flips, Rules, check_number

Lids = frozenset[int]
Dice = tuple[int, ...]
Move = tuple[int, ...]

FACES = range(1, 7)
NO_LIDS: Lids = frozenset()
_MOST_LIDS_IN_A_MOVE = 4  # five lids add up to 15 at the least


@cache
def _sums(total: int, most_lids: int) -> tuple[Move, ...]:
    lids = range(1, total + 1)
    sizes = range(1, most_lids + 1)
    return tuple(move for n in sizes for move in combinations(lids, n) if sum(move) == total)


_FLIPS: dict[Flips, Callable[[Dice], Iterable[Move]]] = {
    "any-sum": lambda dice: _sums(sum(dice), _MOST_LIDS_IN_A_MOVE),
    "two-at-most": lambda dice: _sums(sum(dice), 2),
    "sum-or-faces": lambda dice: [(sum(dice),), tuple(sorted(set(dice)))],
    "one-lid": lambda dice: [(lid,) for lid in (sum(dice), *dice)],
}


@cache
def flips_for(flips: Flips, dice: Dice) -> tuple[Move, ...]:
    """Every move that the dice would allow on a full box of the largest size."""
    return tuple(sorted(set(_FLIPS[flips](dice)), key=lambda move: (len(move), -move[-1], move)))


def throws(count: int) -> list[Dice]:
    """Each different throw of that many dice, once."""
    return list(combinations_with_replacement(FACES, count))


def checked_board(open_lids: Iterable[int], rules: Rules) -> Lids:
    lids = tuple(open_lids)
    for lid in lids:
        if type(lid) is not int or not 1 <= lid <= rules.tiles:
            raise ValueError(f"there is no lid {lid!r}: the lids are 1 to {rules.tiles}")
    return frozenset(lids)


def checked_dice(dice: Iterable[int]) -> Dice:
    faces = tuple(dice)
    if len(faces) not in (1, 2):
        raise ValueError(f"a throw is one die or two, not {len(faces)}")
    for face in faces:
        check_number("a die", face, 1, 6)
    return faces


def legal_moves(
    open_lids: Iterable[int], dice: Iterable[int], rules: Rules = CLASSIC
) -> list[Move]:
    """The moves that `dice` allow, each a sorted tuple of lids. Fewest lids first, then highest."""
    board = checked_board(open_lids, rules)
    return [move for move in flips_for(rules.flips, checked_dice(dice)) if board.issuperset(move)]


def dice_counts(open_lids: Iterable[int], rules: Rules = CLASSIC) -> tuple[int, ...]:
    """How many dice may be thrown at this board. Given a choice, the usual number is first."""
    board = checked_board(open_lids, rules)
    if rules.one_die == "never":
        return (2,)
    usual = 1 if rules.one_die == "always" or sum(board) <= 6 else 2
    if rules.one_die == "choice" and max(board, default=0) <= 6:
        return (usual, 3 - usual)
    return (usual,)


def score(open_lids: Iterable[int], rules: Rules = CLASSIC) -> int:
    """What a turn scores if it ends with these lids open."""
    board = checked_board(open_lids, rules)
    if rules.scoring == "digital":
        return int("".join(map(str, sorted(board))) or 0)
    return len(board) if rules.scoring == "count" else sum(board)
