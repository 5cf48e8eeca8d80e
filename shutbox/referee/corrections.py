"""A tap at a score that the box took with real dice asks these questions, one after another."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from shutbox.menu.page import Choice
from shutbox.moves import score
from shutbox.play import takeback, unseen_dice
from shutbox.play.game import Game
from shutbox.play.refusal import NotAllowed
from shutbox.referee.watcher import seat_to_follow
from shutbox.variants import Lids


def first_question(game: Game, last_shut: Lids) -> Choice | None:
    """Return the first question, each of which leads to the next if the answer is no."""
    question = None
    for each in reversed([*_no_move(game), *corrections(game, last_shut)]):
        question = replace(each, asks_first=True, otherwise=question)
    return question


def corrections(game: Game, last_shut: Lids) -> list[Choice]:
    choices = []
    whose = _about_the_seat(game.turn.seat, game)
    with suppress(NotAllowed):
        earlier = partial(takeback.with_an_earlier_score, last_shut=last_shut)
        points = score(earlier(game).turn.open, game.match.rules)
        choices.append(Choice("earlier-score", earlier, about=whose | {"points": points}))
    with suppress(NotAllowed):
        takeback.played_on(game)
        choices.append(Choice("play-on", takeback.played_on, about=whose))
    return choices


def _no_move(game: Game) -> list[Choice]:
    """Ask about the next turn, if it can end before any lid has moved."""
    seat, rules = seat_to_follow(game), game.match.rules
    if not (seat and unseen_dice.can_be_stuck(rules.opening, rules)):
        return []

    def pass_the_turn(game: Game) -> Game:
        if game.stage != "ended" or seat_to_follow(game) != seat:
            raise NotAllowed("seats-changed")
        return replace(game.moved_on_to_a_turn().thrown(()).turn_ended(), astray=game.astray)

    return [Choice("no-first-move", pass_the_turn, about=_about_the_seat(seat, game))]


def _about_the_seat(seat: int, game: Game) -> dict[str, object]:
    return {"name": game.match.seats[seat - 1].name, "seat": seat}
