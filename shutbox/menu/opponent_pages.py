"""These pages choose a rival to play against, and head starts."""

from dataclasses import replace
from functools import partial
from typing import get_args

from shutbox.menu.page import Choice, Page, change_to, numbered
from shutbox.play import head_starts
from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game
from shutbox.play.options import RivalsLevel
from shutbox.play.refusal import Reason
from shutbox.variants import SCORING

_HEAD_STARTS_FOR_A_TARGET_OF_50 = (3, 5, 10, 15, 20, 30, 45)


def rival_page(game: Game) -> Page:
    choices = [
        Choice(
            f"rival/{level}",
            change_to(rival=level),
            rival_page,
            current=level == game.options.rival,
        )
        for level in get_args(RivalsLevel)
    ]
    return replace(numbered("rule/rival", choices), is_a_rules_page=True)


def head_starts_page(features: BoxFeatures, game: Game) -> Page:
    choices = [
        Choice(
            f"{'starts-ahead' if seat.start else 'starts-level'}/{seat.name}",
            opens=partial(_points_page, features, seat.name, number),
            about={"name": seat.name, "seat": number, "total": seat.start},
            current=bool(seat.start),
        )
        for number, seat in enumerate(game.next_match().people, 1)
    ]
    return replace(numbered("head-starts", choices), is_a_rules_page=True)


def _points_page(features: BoxFeatures, name: str, seat: int, game: Game) -> Page:
    def choice(id_: str, points: int, refusal: Reason | None = None) -> Choice:
        return Choice(
            f"{id_}/{points}",
            partial(head_starts.given, name=name, points=points),
            partial(head_starts_page, features),
            about={"name": name, "seat": seat, "number": points, "total": -points},
            refusal=refusal,
            current=not refusal and points == game.head_start_of(name),
        )

    suggested = features.head_starts().get(name)
    usual = SCORING[game.rules.scoring].usual_target
    amounts = sorted({max(1, share * usual // 50) for share in _HEAD_STARTS_FOR_A_TARGET_OF_50})
    choices = [
        choice("no-head-start", 0),
        choice("suggested", suggested)
        if suggested
        else choice("no-suggestion", 0, "no-record" if suggested is None else "no-gap"),
        *(choice("points", points) for points in amounts),
    ]
    return replace(numbered("points", choices, name=name, seat=seat), is_a_rules_page=True)
