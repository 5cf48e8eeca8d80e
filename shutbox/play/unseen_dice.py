"""Work out what can be known about a turn with real dice, which the box cannot see."""

from collections.abc import Sequence
from functools import cache, lru_cache

from shutbox.moves import NO_LIDS, dice_counts, flips_for, throws
from shutbox.play.turn import Turn
from shutbox.rules import Flips, Rules
from shutbox.variants import Dice, Lids, Move

Moves = tuple[Move, ...]


def lids_of(moves: Sequence[Move]) -> Lids:
    return NO_LIDS.union(*moves)


def only(lids: Lids, moves: Sequence[Move]) -> Moves:
    """Return the moves without any other lids."""
    kept = (tuple(lid for lid in move if lid in lids) for move in moves)
    return tuple(filter(None, kept))


def possible_throws(board: Lids, rules: Rules) -> list[Dice]:
    return [dice for count in dice_counts(board, rules) for dice in throws(count)]


@cache
def _moves_of_any_throw(flips: Flips, counts: tuple[int, ...]) -> Moves:
    """Return the moves with most lids first, since a low lid is hard to place in a later one."""
    each = (flips_for(flips, dice) for count in counts for dice in throws(count))
    return tuple(sorted({move for moves in each for move in moves}, key=lambda m: (-len(m), m)))


def possible_moves(board: Lids, rules: Rules) -> list[Move]:
    moves = _moves_of_any_throw(rules.flips, dice_counts(board, rules))
    return [move for move in moves if board.issuperset(move)]


def is_part_of_a_move(lids: Lids, board: Lids, rules: Rules) -> bool:
    return any(lids.issubset(move) for move in possible_moves(board, rules))


@lru_cache(maxsize=64)
def can_be_stuck(board: Lids, rules: Rules) -> bool:
    """Return whether some throw has no move."""
    each = (flips_for(rules.flips, dice) for dice in possible_throws(board, rules))
    return not all(any(map(board.issuperset, moves)) for moves in each)


@lru_cache(maxsize=4096)
def as_moves(lids: Lids, board: Lids, rules: Rules) -> Moves | None:
    """Return moves that shut just these lids, or None if no run of throws allows that."""
    if not lids:
        return ()
    for move in filter(lids.issuperset, possible_moves(board, rules)):
        if (rest := as_moves(lids.difference(move), board.difference(move), rules)) is not None:
            return move, *rest
    return None


def counted(turn: Turn, seen: Moves, rules: Rules) -> Turn:
    """Return the turn with the moves that were seen, less any last ones that no throws allow."""
    while (moves := _legal(seen, turn.open, rules)) is None:
        seen = seen[:-1]
    for move in moves:
        turn = turn.moved(move)
        turn = turn.thrown(()) if turn.open else turn
    return turn


def _legal(seen: Moves, board: Lids, rules: Rules) -> Moves | None:
    """Return the moves as they were seen, or else their lids in any moves that are legal."""
    left = board
    for move in seen:
        if move not in possible_moves(left, rules):
            return as_moves(lids_of(seen), board, rules)
        left = left.difference(move)
    return seen
