"""This page ends a match or a turn, and hosts or joins an all-play match."""

from functools import partial

from shutbox.menu.page import Choice, Page, numbered
from shutbox.moves import score
from shutbox.play import allplay
from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game
from shutbox.play.refusal import Reason


def match_page(features: BoxFeatures, game: Game) -> Page:
    is_linked = game.under_way and game.match.link
    new = Choice(
        "new-everywhere" if game.hosts_a_match else "new-here" if is_linked else "new",
        Game.abandoned,
        asks_first=game.under_way,
        refusal=_why_the_match_must_go_on(game),
    )
    give_up = None if game.options.locked else _give_up(game)
    all_play = _all_play(features, game) if features.name else None
    offers = (_offer(features, offer, n) for n, offer in enumerate(features.offers(), 1))
    return numbered("match", [new, give_up, all_play, *offers])


def _why_the_match_must_go_on(game: Game) -> Reason | None:
    """Refuse to end a competition's match, which whoever was losing could then start afresh."""
    return "competition" if game.under_way and game.plays_a_fixture else None


def _give_up(game: Game) -> Choice:
    if game.stage not in ("due", "playing"):
        return Choice("give-up", about={"points": 0}, refusal="no-turn")
    return Choice(
        "give-up",
        Game.given_up,
        about={"points": score(game.turn_as_seen.open, game.match.rules)},
        asks_first=True,
        refusal="rivals-turn" if game.is_the_rivals_turn else None,
    )


def _all_play(features: BoxFeatures, game: Game) -> Choice:
    too_long: Reason | None = "too-long" if allplay.is_too_long(game.rules) else None
    return Choice(
        "all-play",
        lambda game: allplay.offered(game, features.name, features.new_key(), features.players()),
        asks_first=game.under_way,
        refusal=_why_the_match_must_go_on(game) or too_long,
    )


def _offer(features: BoxFeatures, offer: allplay.Offer, number: int) -> Choice:
    join = partial(allplay.accepted, offer=offer, players=features.players(), here=features.name)
    about = {"name": offer.host, "seat": number, "rules": offer.rules}
    return Choice(f"offer/{offer.key}", join, about=about)
