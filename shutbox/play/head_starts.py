"""A head start takes points off a player's total, so that a child can play an adult fairly."""

from collections.abc import Sequence
from dataclasses import replace

from shutbox.odds import coach_for
from shutbox.play import rival
from shutbox.play.game import Game
from shutbox.play.lineup import HeadStart
from shutbox.play.match import Match
from shutbox.play.refusal import NotAllowed, Reason
from shutbox.rules import check_number, rules_of_a_turn, target_of
from shutbox.variants import SCORING

MOST_POINTS = 999
FEWEST_TURNS, MOST_TURNS = 3, 30  # A suggestion is based on this many of a player's latest turns.


def why_there_can_be_none(game: Game) -> Reason | None:
    if game.fixture:
        return "competition"
    if game.options.locked:
        return "locked"
    if not SCORING[game.rules.scoring].targets:
        return "big-scores"
    return "nobody-to-beat" if len(game.next_match().seats) == 1 else None


def given(game: Game, name: str, points: int) -> Game:
    """Give a head start to the player of that name in the next match. 0 takes it away."""
    check_number("a head start", points, 0, MOST_POINTS)
    if reason := why_there_can_be_none(game):
        raise NotAllowed(reason)
    seat = next((seat for seat in game.next_match().people if seat.name == name), None)
    if not seat:
        raise NotAllowed("seats-changed")
    others = tuple(each for each in game.head_starts if each.name != name)
    theirs = (HeadStart(name, points, seat.player),) if points else ()
    return replace(game, head_starts=(*others, *theirs))


def suggested(match: Match, points_lost: Sequence[float | None]) -> dict[str, int]:
    """Return, by name, the head start that would bring each player level with the strongest.

    `points_lost` has, for each person in the match, the points a turn that they lose against best
    play. Somebody with no record is taken to lose none, and gets no suggestion. This is slow.
    """
    rules = match.rules
    best_average = float(coach_for(rules).odds(rules.opening).expected_score)
    losses = [max(0.0, each or 0) for each in points_lost]
    if match.rival:
        losses.append(rival.average_of(match.rival, rules_of_a_turn(rules)) - best_average)
    least = min(losses)
    rounds = rules.rounds if rules.ends == "rounds" else target_of(rules) / (best_average + least)
    return {
        seat.name: min(MOST_POINTS, round(max(0, own - least) * rounds))
        for seat, own in zip(match.people, points_lost, strict=True)
        if own is not None
    }
