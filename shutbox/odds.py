"""The coach finds exact odds for every board, by dynamic programming from the empty one up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Protocol

from shutbox.moves import FACES, checked_board, dice_counts, flips_for, legal_moves, score
from shutbox.rules import CLASSIC, Rules, rules_of_a_turn
from shutbox.variants import Dice, Lids, Move


@dataclass(frozen=True)
class Odds:
    """These are the odds after shutting `lids`.

    Each figure assumes best play for its own aim from then on.
    """

    lids: Move
    shut_chance: Fraction
    expected_score: Fraction


class Coach:
    """A coach solves one rule set when it is made. After that, every answer is a look-up."""

    def __init__(self, rules: Rules = CLASSIC) -> None:
        self._rules = rules
        # A turn has at most one throw for each lid, so values scaled by this stay whole numbers.
        self._scale = 36**rules.tiles
        self._throws = {count: _weighted_throws(rules, count) for count in (1, 2)}
        self._chance, self._expected = [self._scale], [0]
        boards: list[tuple[int, ...]] = [()]
        for lid in range(1, rules.tiles + 1):
            boards += [(*board, lid) for board in boards]
        for mask, board in enumerate(boards[1:], 1):
            stuck = score(board, rules) * self._scale
            values = [self._after_throwing(n, mask, stuck) for n in dice_counts(board, rules)]
            chances, scores = zip(*values, strict=True)
            self._chance.append(max(chances))
            self._expected.append(min(scores))

    def odds(self, open_lids: Iterable[int]) -> Odds:
        """Return the odds from these open lids, before the throw."""
        return self._odds(checked_board(open_lids, self._rules), ())

    def moves(self, open_lids: Iterable[int], dice: Iterable[int]) -> list[Odds]:
        """Return the odds after each legal move, with the least expected score first."""
        board = checked_board(open_lids, self._rules)
        each = [self._odds(board, move) for move in legal_moves(board, dice, self._rules)]
        return sorted(each, key=lambda odds: (odds.expected_score, -odds.shut_chance))

    def _odds(self, board: Lids, move: Move) -> Odds:
        mask = mask_of(board.difference(move))
        chance, expected = self._chance[mask], self._expected[mask]
        return Odds(move, Fraction(chance, self._scale), Fraction(expected, self._scale))

    def _after_throwing(self, count: int, board: int, stuck: int) -> tuple[int, int]:
        """Return the scaled chance to shut and expected score, if `count` dice are thrown."""
        chances, scores = self._chance, self._expected
        chance = expected = 0
        for moves, weight in self._throws[count]:
            # Any move is better than none, since shutting a lid lowers every kind of score.
            most, least = 0, stuck
            for move in moves:
                if board & move == move:
                    after = board ^ move
                    if chances[after] > most:
                        most = chances[after]
                    if scores[after] < least:
                        least = scores[after]
            chance += weight * most
            expected += weight * least
        return chance // 36, expected // 36

    def _cost_of_dice(self, board: Lids, count: int) -> Fraction:
        """Return the expected points lost by throwing `count` dice instead of the best number."""
        if len(dice_counts(board, self._rules)) == 1:
            return Fraction(0)
        mask, stuck = mask_of(board), score(board, self._rules) * self._scale
        _, expected = self._after_throwing(count, mask, stuck)
        return Fraction(expected - self._expected[mask], self._scale)


class BestPlay:
    """This gives the coach's choices on bit masks, fast enough to search a whole turn."""

    def __init__(self, coach: Coach) -> None:
        self._coach = coach

    def dice_count(self, board: Lids) -> int:
        """Return the best number of dice to throw, or the usual number if they are equally good."""
        counts = dice_counts(board, self._coach._rules)
        return min(counts, key=lambda count: self._coach._cost_of_dice(board, count))

    def throws(self, board: int, count: int) -> Iterator[tuple[float, list[int]]]:
        """Yield each throw's chance and the boards that its moves leave, with the best first."""
        coach = self._coach
        for moves, weight in coach._throws[count]:
            left = [board ^ move for move in moves if board & move == move]
            left.sort(key=lambda after: (coach._expected[after], -coach._chance[after]))
            yield weight / 36, left


def lids_in(mask: int) -> Lids:
    return frozenset(lid for lid in range(1, mask.bit_length() + 1) if mask >> lid - 1 & 1)


def mask_of(lids: Iterable[int]) -> int:
    """Return the lids as a bit mask, in which lid 1 is the lowest bit."""
    return sum(1 << lid - 1 for lid in lids)


def _weighted_throws(rules: Rules, count: int) -> list[tuple[tuple[int, ...], int]]:
    """Return the moves of each throw as masks, with the throw's chance in 36.

    Throws that allow the same moves are merged.
    """
    alike = Counter(
        tuple(mask_of(move) for move in flips_for(rules.flips, dice) if move[-1] <= rules.tiles)
        for dice in product(FACES, repeat=count)
    )
    return [(moves, ways * 36 // 6**count) for moves, ways in alike.items()]


def coach_for(rules: Rules) -> Coach:
    """Return a cached coach, which is shared by all the rule sets whose turns play alike."""
    return _shared_coach(rules_of_a_turn(rules))


_shared_coach = lru_cache(maxsize=4)(Coach)


class _Throw(Protocol):
    @property
    def dice(self) -> Dice: ...
    @property
    def move(self) -> Move: ...


class _Turn(Protocol):
    """This describes `play.turn.Turn`, which the library cannot import from the layer above it."""

    @property
    def throws(self) -> Sequence[_Throw]: ...


def cost_of(turn: _Turn, coach: Coach) -> Fraction | None:
    """Return the expected points that a finished turn's choices lost, or None with real dice."""
    rules = coach._rules
    board, cost = rules.opening, Fraction(0)
    best = coach.odds(board).expected_score
    for throw in turn.throws:
        if not throw.dice:
            return None
        cost += coach._cost_of_dice(board, len(throw.dice))
        moves = coach.moves(board, throw.dice)
        best = moves[0].expected_score if moves else Fraction(score(board, rules))
        if throw.move:
            board = board.difference(throw.move)
            chosen = coach.odds(board).expected_score
            cost, best = cost + chosen - best, chosen
    return cost + score(board, rules) - best  # The last term is the cost of giving up.
