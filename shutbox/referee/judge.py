"""Judge a position of the lids. Every flip is judged here and nowhere else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from shutbox.moves import NO_LIDS, flips_for, targets_for
from shutbox.play.game import Game
from shutbox.variants import Lids, Move

Why = Literal["too-big", "too-many", "no-such-move", "against-the-rule", "astray"]


@dataclass(frozen=True)
class Verdict:
    phase: Literal["fix", "choose", "ok", "part", "wrong"]
    good: Lids = NO_LIDS  # These pending lids are part of a move that can work.
    misplaced: Lids = NO_LIDS  # The player must move these lids.
    why: Why | None = None

    @property
    def move(self) -> Move:
        return tuple(sorted(self.good))


def judge(game: Game, down: Lids) -> Verdict:
    astray = (down & game.astray) - game.counted
    pending = (down & game.turn.open) - astray
    good = _most_that_can_stay(pending, moves_aimed_at(game, pending))
    if not game.counted <= down:
        return Verdict("fix", good, game.counted - down)
    if astray:
        return Verdict("wrong", good, astray, "astray")
    if not pending:
        return Verdict("choose")
    if good != pending:
        return Verdict("wrong", good, pending - good, _why(game, pending))
    return Verdict("ok" if tuple(sorted(pending)) in game.moves else "part", good)


def moves_aimed_at(game: Game, pending: Lids) -> list[Move]:
    """Return the moves that the player is taken to be aiming at.

    A child who has several targets to choose from is helped towards the nearest that can be made,
    and is not led on from a near miss to some far product.
    """
    targets = targets_for(game.match.rules.flips, game.turn.dice) if game.play_mode.teaches else ()
    if len(targets) < 2 or not game.moves:
        return game.moves
    totals = [total for total, _ in targets if any(sum(move) == total for move in game.moves)]
    aim = min(totals, key=lambda total: abs(total - sum(pending))) if pending else totals[0]
    return [move for move in game.moves if sum(move) == aim]


def _most_that_can_stay(pending: Lids, moves: Sequence[Move]) -> Lids:
    """Return the largest set of pending lids that is part of one move.

    A tie goes to a set that is a whole move, and then to the one with the highest lids.
    """

    def rank(move: Move) -> tuple[int, bool, list[int]]:
        kept = pending.intersection(move)
        return len(kept), len(kept) == len(move), sorted(kept, reverse=True)

    return pending.intersection(max(moves, key=rank, default=()))


def _why(game: Game, pending: Lids) -> Why:
    flips = game.match.rules.flips
    moves = [move for dice in game.throws for move in flips_for(flips, dice)]
    targets = [total for dice in game.throws for total, _ in targets_for(flips, dice)]
    if sum(pending) > max(*targets, *map(sum, moves), 0):
        return "too-big"
    if game.play_mode.sees_dice and sum(pending) in targets:
        return "against-the-rule"
    return "too-many" if len(pending) > max(map(len, moves), default=0) else "no-such-move"
