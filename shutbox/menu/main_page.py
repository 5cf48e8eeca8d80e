"""This is the menu's first page. Its numbers never change, so a printed card stays right."""

from functools import partial

from shutbox.menu.class_page import class_page
from shutbox.menu.game_page import game_page
from shutbox.menu.match_page import match_page
from shutbox.menu.more_page import languages_page, more_page
from shutbox.menu.page import Choice, Page, paged
from shutbox.menu.players_page import players_choice
from shutbox.menu.rival_page import rival_page
from shutbox.play import takeback
from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game
from shutbox.play.refusal import NotAllowed, Reason

TAKE_BACK = 1
RULES_PAGES = (2, 4, 6)
_LOCKED_AWAY = (*RULES_PAGES, 7)


def main_page(features: BoxFeatures, game: Game) -> Page:
    rules_are_set: Reason | None = "competition" if game.fixture else None
    choices = {
        TAKE_BACK: _take_back(game),
        2: Choice(
            "game-next" if game.next_match_differs else "game",
            opens=game_page,
            about={"rules": game.next_match().rules},
            refusal=rules_are_set,
        ),
        3: players_choice(features, game),
        4: Choice(
            "rivals",
            opens=paged(partial(rival_page, features)),
            refusal="one-team" if "players" in game.fixed_rules else rules_are_set,
        ),
        5: Choice("match", opens=paged(partial(match_page, features))),
        6: Choice(
            "class",
            opens=class_page,
            refusal="real-dice" if game.rules.dice == "real" else rules_are_set,
        ),
        7: Choice("languages", opens=paged(partial(languages_page, features))),
        8: Choice("more", opens=partial(more_page, features)),
    }
    hidden = _LOCKED_AWAY if game.options.locked else ()
    return Page("main", {number: each for number, each in choices.items() if number not in hidden})


def _take_back(game: Game) -> Choice:
    try:
        undo = takeback.next_undo(game)
    except NotAllowed as refusal:
        return Choice("take-back", refusal=refusal.reason)
    seat = undo.game.turn.seat
    about = {"name": game.match.seats[seat - 1].name, "seat": seat, "lids": undo.lids}
    return Choice(f"take-back-{undo.what}", takeback.taken_back, about=about, asks_first=True)
