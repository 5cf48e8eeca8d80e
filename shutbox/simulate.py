"""Play a whole turn with no box, to try out a strategy."""

from collections.abc import Callable

from shutbox.moves import dice_counts, legal_moves, score
from shutbox.rules import CLASSIC, Rules
from shutbox.variants import Dice, Lids, Move


def play_turn(
    strategy: Callable[[Lids, Dice, list[Move]], Move],
    die: Callable[[], int],
    rules: Rules = CLASSIC,
) -> int:
    """Play one turn and return its score.

    `strategy(open_lids, dice, moves)` picks one of the moves, and `die()` gives one face.
    Where the rules offer one die or two, it throws what a tap on the box would.
    """
    board = rules.opening
    while board:
        dice = tuple(die() for _ in range(dice_counts(board, rules)[0]))
        moves = legal_moves(board, dice, rules)
        if not moves:
            break
        move = tuple(sorted(strategy(board, dice, moves.copy())))
        if move not in moves:
            raise ValueError(f"the strategy chose {move}, but {dice} allows only {moves}")
        board = board.difference(move)
    return score(board, rules)
