"""Who is winning, against a plain count of every way that a match can go."""

from collections import Counter
from functools import cache
from itertools import product
from math import prod
from statistics import NormalDist

import pytest

from shutbox import Coach, Rules, dice_counts, score
from shutbox.play.distributions import Distribution, Distributions, chances_to_be_lowest
from shutbox.play.forecast import Forecaster
from shutbox.play.match import Match
from shutbox.play.standings import Seat
from shutbox.play.turn import Throw, Turn

SMALL = Rules(tiles=5, rounds=2)
coach_of = cache(Coach)


@cache
def scores_from(board, rules):
    distributions = []
    for count in dice_counts(board, rules):
        distribution = Counter()
        for dice in product(range(1, 7), repeat=count):
            best = coach_of(rules).moves(board, dice)[:1]
            after = scores_from(board - set(best[0].lids), rules) if best else None
            for points, chance in (after or {score(board, rules): 1}).items():
                distribution[points] += chance / 6**count
        distributions.append(distribution)
    return min(distributions, key=lambda each: round(sum(p * c for p, c in each.items()), 9))


def added(one, other):
    distribution = Counter()
    for (a, p), (b, q) in product(one.items(), other.items()):
        distribution[a + b] += p * q
    return distribution


def total_of(points, rules, *boards):
    distribution = {points: 1}
    for board in boards:
        distribution = added(distribution, scores_from(frozenset(board), rules))
    return distribution


def plainly(*totals):
    wins = [0] * len(totals)
    for ending in product(*(total.items() for total in totals)):
        lowest = min(points for points, _ in ending)
        winners = [seat for seat, (points, _) in enumerate(ending) if points == lowest]
        for seat in winners:
            wins[seat] += prod(chance for _, chance in ending) / len(winners)
    return pytest.approx(wins, abs=1e-4)


def gave_up(seat, round_, *lids):
    return Turn(seat, round_, frozenset(lids), given_up=True)


def chances(rules, seats, *turns, turn=None):
    seats = tuple(seat if isinstance(seat, Seat) else Seat(seat) for seat in seats)
    return list(Forecaster().forecast(Match(rules, seats, turns), turn).chances)


@pytest.mark.parametrize(
    "rules",
    [
        SMALL,
        Rules(tiles=5, rounds=2, scoring="count"),
        Rules(tiles=6, rounds=2, one_die="choice"),
        Rules(tiles=6, rounds=2, start="evens", flips="sum-or-difference"),
    ],
)
def test_in_mid_turn_it_goes_by_the_best_move_for_the_dice(rules):
    full = rules.opening
    turn = Turn(2, 1, full, (Throw((2, 4)),))
    left = full - set(coach_of(rules).moves(full, (2, 4))[0].lids)
    seats = "A", "B", Seat("C", start=-2)
    assert chances(rules, seats, gave_up(1, 1, 2, 4), turn=turn) == plainly(
        total_of(score([2, 4], rules), rules, full),
        total_of(0, rules, left, full),
        total_of(-2, rules, full, full),
    )


def test_a_whole_classic_match_after_one_turn():
    rules = Rules()
    full = rules.lids
    assert chances(rules, "AB", gave_up(1, 1, 7, 9)) == plainly(
        total_of(16, rules, full, full), total_of(0, rules, full, full, full)
    )


def test_a_tie_is_shared_until_its_play_off_has_scores():
    rules = Rules(tiles=5, rounds=1)
    tie = gave_up(1, 1, 3), gave_up(2, 1, 4), gave_up(3, 1, 3)
    assert chances(rules, "ABC", *tie) == [0.5, 0, 0.5]
    first, _, third = chances(rules, "ABC", *tie, gave_up(1, 2, 1))
    assert [first, third] == plainly({1: 1}, total_of(0, rules, rules.lids))
    assert chances(rules, "ABC", *tie, gave_up(1, 2, 1), gave_up(3, 2, 1)) == [0.5, 0, 0.5]
    assert chances(rules, "ABC", *tie, gave_up(1, 2, 1), gave_up(3, 2, 2)) == [1, 0, 0]


def test_one_who_has_left_has_no_chance_and_one_who_joins_has_their_start():
    full = SMALL.lids
    seats = Seat("A"), Seat("B", left=2), Seat("C", joined=2, start=5)
    match = Match(SMALL, seats, (gave_up(1, 1, 3), gave_up(2, 1, 5)))
    forecast = Forecaster().forecast(match, None)
    first, second, third = forecast.chances
    assert [first, third] == plainly(total_of(3, SMALL, full), total_of(5, SMALL, full))
    assert (second, forecast.past[0].chances) == (0, (0.5, 0.5, 0))


@pytest.mark.parametrize("players", [1, 2, 9, 40])
def test_a_tie_of_everybody_is_shared_equally(players):
    shares = chances_to_be_lowest([Distribution(7)] * players + [Distribution(8)])
    assert shares == pytest.approx([1 / players] * players + [0])


def test_the_longest_match_agrees_with_the_bell_curve():
    rules = Rules(rounds=9999)
    turn = scores_from(rules.lids, Rules())
    mean = sum(points * chance for points, chance in turn.items())
    variance = sum((points - mean) ** 2 * chance for points, chance in turn.items())
    expected = NormalDist(0, (2 * 9999 * variance) ** 0.5).cdf(900)
    assert chances(rules, [Seat("A", start=-900), "B"])[0] == pytest.approx(expected, abs=1e-4)
    distribution = Distributions(Rules()).of_turns(9999)
    middle = sum(at * chance for at, chance in enumerate(distribution.chances, distribution.lowest))
    assert middle == pytest.approx(9999 * mean, abs=0.05)
