"""The verdict on a position of the lids. Every flip is judged here and nowhere else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from shutbox.moves import NO_LIDS, Lids, Move

Finding = Literal["fix", "choose", "ok", "part", "wrong"]


@dataclass(frozen=True)
class Verdict:
    phase: Finding
    good: Lids = NO_LIDS  # pending lids that are part of a move that can work
    misplaced: Lids = NO_LIDS  # the lids to move


def judge(down: Lids, counted: Lids, moves: Sequence[Move]) -> Verdict:
    pending = down - counted
    good = _most_that_can_stay(pending, moves)
    if not counted <= down:
        return Verdict("fix", good, counted - down)
    if not pending:
        return Verdict("choose")
    if good != pending:
        return Verdict("wrong", good, pending - good)
    return Verdict("ok" if tuple(sorted(pending)) in moves else "part", good)


def _most_that_can_stay(pending: Lids, moves: Sequence[Move]) -> Lids:
    """Of equally large sets, one that is a whole move, then the one with the highest lids."""

    def merit(move: Move) -> tuple[int, bool, list[int]]:
        kept = pending.intersection(move)
        return len(kept), len(kept) == len(move), sorted(kept, reverse=True)

    return pending.intersection(max(moves, key=merit, default=()))
