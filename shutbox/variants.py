"""These tables list the values that each rule can take.

A variant is one row here, and its words are one row in wording/rules.py. The settings file, the
settings page and `odds` all read these tables.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from operator import add, mul, sub
from typing import Any

Lids = frozenset[int]
Dice = tuple[int, ...]
Move = tuple[int, ...]

MAX_TILES = 12


@dataclass(frozen=True)
class Operation:
    """An operation makes a total from two dice. It is given the higher face first."""

    sign: str
    result: Callable[[int, int], int]


SUM = "sum"
OPERATIONS: dict[str, Operation] = {
    SUM: Operation("+", add),
    "difference": Operation("\u2212", sub),
    "product": Operation("\xd7", mul),
}


@dataclass(frozen=True)
class FlipRule:
    """A throw may shut up to `most_lids` lids that add up to a target, or one of `other_moves`."""

    target: Callable[[Dice], int] = sum
    most_lids: int = MAX_TILES
    other_moves: Callable[[Dice], Iterable[Iterable[int]]] | None = None
    other_operations: tuple[str, ...] = ()  # Each gives two dice one more target, unless that is 0.


FLIPS: dict[str, FlipRule] = {
    "any-sum": FlipRule(),
    "two-at-most": FlipRule(most_lids=2),
    "sum-or-faces": FlipRule(most_lids=1, other_moves=lambda dice: [dice]),
    "one-lid": FlipRule(most_lids=1, other_moves=lambda dice: [[face] for face in dice]),
    "sum-or-difference": FlipRule(other_operations=("difference",)),
    "sum-difference-or-product": FlipRule(other_operations=("difference", "product")),
}

# Each function says whether a lid is open when a turn starts.
STARTS: dict[str, Callable[[int], bool]] = {
    "all": lambda lid: True,
    "odds": lambda lid: lid % 2 == 1,
    "evens": lambda lid: lid % 2 == 0,
    "three-down": lambda lid: lid > 3,
}


def _one_die_at_six(board: Lids) -> tuple[int, ...]:
    return (1,) if sum(board) <= 6 else (2,)


def _players_choice(board: Lids) -> tuple[int, ...]:
    [usual] = _one_die_at_six(board)
    other = 2 if usual == 1 else 1
    return (usual, other) if max(board, default=0) <= 6 else (usual,)


# Each function gives the numbers of dice that may be thrown at a board, with the usual one first.
ONE_DIE: dict[str, Callable[[Lids], tuple[int, ...]]] = {
    "never": lambda board: (2,),
    "six-or-less": _one_die_at_six,
    "choice": _players_choice,
    "always": lambda board: (1,),
}


@dataclass(frozen=True)
class ScoringRule:
    """This scores the open lids. Shutting a lid must lower the score, or the coach is wrong."""

    score: Callable[[Lids], int]
    # The menu offers these targets. With none, the scores are too big to play to a target.
    targets: tuple[int, ...] = ()
    usual_target: int = 50
    usual_knockout: int = 45


def _as_digits(board: Lids) -> int:
    return int("".join(map(str, sorted(board))) or 0)


SCORING: dict[str, ScoringRule] = {
    "sum": ScoringRule(sum, (20, 30, 40, 45, 50, 60, 75, 100, 150)),
    "count": ScoringRule(len, (3, 5, 8, 10, 12, 15, 20, 30, 50), 10, 10),
    "digital": ScoringRule(_as_digits),
}

# Each loser of a round pays a chip to the pot. These functions say how many more go to the round's
# winners, given the gap in scores.
CHIPS: dict[str, Callable[[int], int] | None] = {
    "off": None,
    "pot": lambda gap: 0,
    "second-chip": lambda gap: 1,
    "difference": lambda gap: gap,
}

# These put a player out at the target: the first once the round is over, and the second at once.
ELIMINATIONS = ("knockout", "last-standing")

# These are the keys of the rules that take a word.
VARIANTS: dict[str, Collection[str]] = {
    "ends": ("rounds", "target", *ELIMINATIONS),
    "chips": CHIPS,
    "dice": ("box", "real"),
    "flips": FLIPS,
    "one_die": ONE_DIE,
    "scoring": SCORING,
    "start": STARTS,
}
# Every key but these changes how a turn is played, and so changes its odds.
_MATCH_RULES = ("ends", "chips", "dice")
TURN_RULES = [key for key in VARIANTS if key not in _MATCH_RULES]
_ONLY_FOR_SMALL_BOXES = {("one_die", "always")}

# Each named game lists how it differs from the defaults of Rules.
GAMES: dict[str, dict[str, Any]] = {
    "classic": {},
    "two-dice": {"one_die": "never"},
    "pub": {"one_die": "choice", "outright": True},
    "sailors": {"flips": "sum-or-faces", "ends": "last-standing"},
    "canoga": {"one_die": "never", "chips": "pot"},
    "thai": {"flips": "one-lid", "one_die": "never"},
}


def offered(key: str) -> list[str]:
    """Return the values of that key that a player can choose on a real box."""
    return [value for value in VARIANTS[key] if (key, value) not in _ONLY_FOR_SMALL_BOXES]
