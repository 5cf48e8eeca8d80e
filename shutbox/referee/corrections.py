"""A tap at a score that the box took with real dice asks these questions, one after another."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from shutbox.menu.dialog import Dialog
from shutbox.menu.page import Choice
from shutbox.moves import score
from shutbox.play import takeback, unseen_dice
from shutbox.play.game import Game
from shutbox.play.refusal import NotAllowed
from shutbox.referee.position import Position
from shutbox.referee.view import TakenScore
from shutbox.referee.watcher import seat_to_follow
from shutbox.variants import Lids


def questions(position: Position, last_shut: Lids) -> Dialog | None:
    """Return the first question. Each leads to the next if the answer is no."""
    game, question = position.game, None
    no_move = _no_move(position)
    for each in reversed([*no_move, *_corrections(game, last_shut)]):
        question = replace(each, asks_first=True, otherwise=question)
    return Dialog(game, asking=question, takes_quick_taps=bool(no_move)) if question else None


def taken_score(position: Position, last_shut: Lids) -> TakenScore:
    following = position.game.moved_on_to_a_turn()
    return TakenScore(
        next_seat=following.turn.seat if following.stage == "due" else None,
        can_be_corrected=bool(_corrections(position.game, last_shut)),
        next_may_have_no_move=bool(_no_move(position)),
    )


def _corrections(game: Game, last_shut: Lids) -> list[Choice]:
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


def _no_move(position: Position) -> list[Choice]:
    """Ask about the next turn, if it can end before any lid has moved."""
    game = position.game
    seat, rules = seat_to_follow(game), game.match.rules
    if not (seat and position.all_up and unseen_dice.can_be_stuck(rules.opening, rules)):
        return []

    def pass_the_turn(game: Game) -> Game:
        if game.stage != "ended" or seat_to_follow(game) != seat:
            raise NotAllowed("seats-changed")
        return replace(game.moved_on_to_a_turn().thrown(()).turn_ended(), astray=game.astray)

    return [Choice("no-first-move", pass_the_turn, about=_about_the_seat(seat, game))]


def _about_the_seat(seat: int, game: Game) -> dict[str, object]:
    return {"name": game.match.seats[seat - 1].name, "seat": seat}
