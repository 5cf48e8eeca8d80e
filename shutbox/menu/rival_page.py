"""This page chooses a rival to play against, and head starts."""

from functools import partial
from typing import get_args

from shutbox.menu.page import Choice, Page, change_to, numbered, value_after
from shutbox.play import head_starts
from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game
from shutbox.play.options import RivalsLevel
from shutbox.variants import SCORING

_HEAD_STARTS_FOR_A_TARGET_OF_50 = (3, 5, 10, 15, 20, 30, 45)


def rival_page(features: BoxFeatures, game: Game) -> Page:
    levels = (
        Choice(f"rival/{level}", change_to(rival=level), current=level == game.options.rival)
        for level in get_args(RivalsLevel)
    )
    people = enumerate(game.next_match().people, 1)
    starts = (_head_start(features, seat.name, number, game) for number, seat in people)
    return numbered("rivals", [*levels, *starts])


def _head_start(features: BoxFeatures, name: str, number: int, game: Game) -> Choice:
    """Step through the head starts, beginning with any that the player's record suggests."""
    usual = SCORING[game.rules.scoring].usual_target
    amounts = (max(1, share * usual // 50) for share in _HEAD_STARTS_FOR_A_TARGET_OF_50)
    suggested = features.head_starts().get(name, 0)
    points = value_after(game.head_start_of(name), list(dict.fromkeys([0, suggested, *amounts])))
    return Choice(
        f"head-start/{name}",
        partial(head_starts.given, name=name, points=points),
        about={
            "name": name,
            "seat": number,
            "total": -game.head_start_of(name),
            "suggested": suggested,
        },
        refusal=head_starts.why_there_can_be_none(game),
        steps=partial(_head_start, features, name, number),
    )
