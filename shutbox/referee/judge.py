"""Judge a position of the lids. Every flip is judged here and nowhere else."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from shutbox.moves import NO_LIDS, flips_for, targets_for
from shutbox.play import unseen_dice
from shutbox.play.game import Game
from shutbox.variants import Lids, Move

Why = Literal["too-big", "too-many", "no-such-move", "against-the-rule", "astray"]


@dataclass(frozen=True)
class Verdict:
    phase: Literal["fix", "lift", "choose", "ok", "part", "wrong"]
    good: Lids = NO_LIDS  # These pending lids are part of a move that can work.
    misplaced: Lids = NO_LIDS  # The player must move these lids.
    why: Why | None = None

    @property
    def move(self) -> Move:
        return tuple(sorted(self.good))


def judge(game: Game, down: Lids) -> Verdict:
    if not game.play_mode.sees_dice:
        return _with_real_dice(game, down)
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


def _with_real_dice(game: Game, down: Lids) -> Verdict:
    """Judge all the pending lids together, since they may be several moves."""
    rules, board = game.match.rules, game.turn.open
    pending, lifted = (down & board) - game.astray, game.lids_shut - down
    good = pending & (board - game.turn_as_seen.open)
    if astray := (down & game.astray) - game.counted:
        return Verdict("wrong", good, astray, "astray")
    # Lids of the last move that go up may be a change of mind, and any others end the turn.
    is_ending = lifted - unseen_dice.lids_of(game.seen[-1:])
    if lifted & game.astray or (is_ending and not game.can_be_stuck):
        return Verdict("fix", good, lifted)
    if is_ending:
        return Verdict("lift", good, (down & rules.opening) - game.broken)
    if not game.counted <= down:
        return Verdict("fix", good, game.counted - down)
    if not pending:
        return Verdict("choose")
    if unseen_dice.as_moves(pending, board, rules):
        return Verdict("ok", pending)
    if any(unseen_dice.as_moves(pending.union(move), board, rules) for move in game.moves):
        return Verdict("part", pending)
    return Verdict("wrong", good, pending - good, "no-such-move")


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
    moves = flips_for(flips, game.turn.dice)
    targets = [total for total, _ in targets_for(flips, game.turn.dice)]
    if sum(pending) > max(*targets, *map(sum, moves), 0):
        return "too-big"
    if sum(pending) in targets:
        return "against-the-rule"
    return "too-many" if len(pending) > max(map(len, moves), default=0) else "no-such-move"
