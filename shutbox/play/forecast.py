"""Work out each player's chance to win, if everybody plays for the least expected score."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

from shutbox.odds import coach_for
from shutbox.play.distributions import Distribution, Distributions, chances_to_be_lowest
from shutbox.play.match import Match
from shutbox.play.standings import Standings, standings
from shutbox.play.turn import Turn
from shutbox.rules import Rules, rules_of_a_turn
from shutbox.variants import SCORING, Lids

_MOST_TURNS_PLOTTED_BY_THROW, _MOST_TURNS_PLOTTED = 30, 100
_DECIMALS = 4

Chances = tuple[float, ...]  # There is one for each seat.


@dataclass(frozen=True)
class Point:
    # This counts the turns played. A fraction is the share of the next turn's lids that are shut.
    turns: float
    chances: Chances


@dataclass(frozen=True)
class Forecast:
    chances: Chances
    past: tuple[Point, ...]  # The last point is the present.
    turns: int  # This is the length of the whole match, without any play-off.


def can_be_forecast(match: Match) -> bool:
    """Return whether a match with these rules can be forecast."""
    rules = match.rules
    is_plain = rules.ends == "rounds" and rules.chips == "off" and not rules.outright
    return is_plain and bool(SCORING[rules.scoring].targets) and not match.classroom


_distributions_for = lru_cache(maxsize=2)(Distributions)


def chances_at(rules: Rules, table: Standings, seat: int = 0, board: Lids | None = None) -> Chances:
    """Return each seat's chance to win. If `seat` is given, it is about to throw at `board`."""
    if table.winners:
        return tuple(float(player.seat in table.winners) for player in table.players)
    distributions, totals = _distributions_for(rules_of_a_turn(rules)), {}
    is_playoff = table.is_playoff(table.round)
    for player in table.players:
        is_due = player.seat in table.due
        if is_playoff:  # `to_beat` is None until somebody has played in this round of it.
            has_played = table.to_beat is not None and player.playoff is not None
            so_far, later, is_in = 0 if is_due else player.playoff or 0, 0, is_due or has_played
        else:
            so_far, later = player.total, rules.rounds - table.round
            is_in = player.joined <= table.round
        if is_in and not player.left:
            total = Distribution(so_far)
            if player.seat == seat and board is not None:
                total = total.plus(distributions.of_a_turn_from(board))
            else:
                later += is_due
            totals[player.seat] = total.plus(distributions.of_turns(later))
    wins = dict(zip(totals, chances_to_be_lowest(list(totals.values())), strict=True))
    return tuple(round(wins.get(player.seat, 0.0), _DECIMALS) for player in table.players)


class Forecaster:
    """A forecaster caches its work for one match, so that each throw adds only a little."""

    def __init__(self) -> None:
        self._match: Match | None = None  # Its turns are in the order of play.
        self._cache: dict[tuple[int, int, Lids | None], Chances] = {}

    def forecast(self, match: Match, turn: Turn | None) -> Forecast:
        """Return the forecast. `turn` is under way, and has only the throws that may be shown."""
        played = self._switch_to(match)
        planned = match.rules.rounds * len(match.seats)
        by_the_throw = planned <= _MOST_TURNS_PLOTTED_BY_THROW
        positions = [
            position
            for count in range(0, len(played), math.ceil(planned / _MOST_TURNS_PLOTTED))
            for position in _positions(count, played[count] if by_the_throw else None, match.rules)
        ]
        present = _positions(len(played), turn, match.rules)
        if turn and (board := _after_the_best_move(turn, match.rules)) is not None:
            present.append((len(played), turn.seat, board))
        positions += present if by_the_throw else present[-1:]
        self._cache = {
            position: self._cache.get(position) or self._at(*position) for position in positions
        }
        lids = len(match.rules.opening)
        past = tuple(
            Point(count + (0 if board is None else 1 - len(board) / lids), chances)
            for (count, _, board), chances in self._cache.items()
        )
        return Forecast(past[-1].chances, past, planned)

    def _switch_to(self, match: Match) -> tuple[Turn, ...]:
        """Return the turns in order, and clear the cache unless they extend the last match."""

        def in_order(turn: Turn) -> tuple[int, bool]:
            return turn.round, match.is_the_rivals(turn.seat)

        played, before = tuple(sorted(match.counted_turns, key=in_order)), self._match
        self._match = replace(match, turns=played, link=None)
        if not before or before != replace(self._match, turns=played[: len(before.turns)]):
            self._cache = {}
        return played

    def _at(self, count: int, seat: int, board: Lids | None) -> Chances:
        assert self._match
        rules, seats, turns = self._match.rules, self._match.seats, self._match.turns
        if count < len(turns):  # Those who have left since were still playing then.
            then = turns[count].round
            seats = tuple(replace(s, left=None) if (s.left or 0) >= then else s for s in seats)
        return chances_at(rules, standings(rules, seats, turns[:count]), seat, board)


def _positions(count: int, turn: Turn | None, rules: Rules) -> list[tuple[int, int, Lids | None]]:
    """Return the points to plot: one after `count` turns, and one after each move of the next."""
    positions: list[tuple[int, int, Lids | None]] = [(count, 0, None)]
    board = rules.opening
    for throw in turn.throws if turn else ():
        if turn and throw.move:
            board = board.difference(throw.move)
            positions.append((count, turn.seat, board))
    return positions


def _after_the_best_move(turn: Turn, rules: Rules) -> Lids | None:
    """Return the board after the best move, or None unless a throw is waiting for a move."""
    moves = (
        coach_for(rules).moves(turn.open, turn.dice)
        if turn.dice and not turn.throws[-1].move
        else []
    )
    return turn.open.difference(moves[0].lids) if moves else None
