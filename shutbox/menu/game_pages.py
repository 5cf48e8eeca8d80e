"""These pages choose the rules. Their choices come from the tables in variants.py."""

from dataclasses import replace
from functools import partial
from typing import Any

from shutbox.menu.opponent_pages import head_starts_page
from shutbox.menu.page import Choice, Page, PageMaker, change_to, numbered
from shutbox.play import head_starts
from shutbox.play.features import BoxFeatures
from shutbox.play.forecast import can_be_forecast
from shutbox.play.game import Game
from shutbox.play.refusal import Reason
from shutbox.rules import KEPT_BY_A_NAMED_GAME, Rules, name_of, target_of
from shutbox.variants import GAMES, SCORING, VARIANTS, offered

# These fill the Game page, and keep their numbers. Any other rule is under "Extras".
_ON_THE_GAME_PAGE = ("ends", "chips", "dice", "flips", "one_die", "scoring", "outright")
# A value of one of these keys is refused for this reason if it clashes with the other settings.
_CLASHES: dict[str, Reason] = {"dice": "in-class", "ends": "big-scores", "chips": "big-scores"}


def game_page(game: Game) -> Page:
    about = {"rules": game.next_match().rules}  # These include any that class mode has fixed.
    first, *others = (_rule(key, game, game_page) for key in _ON_THE_GAME_PAGE)
    names = Choice("games", opens=_names_page, about=about)
    length = Choice("length", opens=_length_page, about=about)
    fixed = {f"rule/{key}" for key in game.fixed_rules}
    # A choice that is left out leaves a gap, so that the others keep their numbers.
    choices = enumerate([names, first, length, *others], 1)
    return Page(
        "rules-next" if game.next_match_differs else "rules",
        {number: choice for number, choice in choices if choice.id not in fixed},
        about,
    )


def more_rules(features: BoxFeatures, game: Game, back: PageMaker) -> list[Choice]:
    """Return the choices that the Game page has no room for. `back` is the page they are on."""
    chances = game.options.chances
    turn_on = "chances-on" if can_be_forecast(game.next_match()) else "chances-later"
    return [
        Choice(
            "head-starts",
            opens=partial(head_starts_page, features),
            refusal=head_starts.why_there_can_be_none(game),
        ),
        Choice(
            "chances-off" if chances else turn_on,
            change_to(chances=not chances),
            back,
            current=chances,
        ),
        *(_rule(key, game, back) for key in VARIANTS if key not in _ON_THE_GAME_PAGE),
    ]


def _rule(key: str, game: Game, back: PageMaker) -> Choice:
    about = {"value": getattr(game.rules, key)}
    return Choice(f"rule/{key}", opens=partial(_values_page, key, back), about=about)


def _names_page(game: Game) -> Page:
    def choice(name: str) -> Choice:
        rules = vars(Rules.named(name))
        change = change_to(**{key: rules[key] for key in rules if key not in KEPT_BY_A_NAMED_GAME})
        return Choice(f"name/{name}", change, game_page, current=name == name_of(game.rules))

    has_chips = "chips" not in game.fixed_rules
    names = [name for name, rules in GAMES.items() if has_chips or "chips" not in rules]
    return numbered("games", [choice(name) for name in names])


def _values_page(key: str, back: PageMaker, game: Game) -> Page:
    values = [False, True] if key == "outright" else offered(key)
    now = getattr(game.rules, key)
    page = numbered(f"rule/{key}", [_choice(game, key, value, now, back) for value in values])
    return replace(page, is_a_rules_page=True)


def _length_page(game: Game) -> Page:
    rules = game.next_match().rules
    if rules.ends == "rounds":
        return numbered("rounds", [_choice(game, "rounds", n, rules.rounds) for n in range(1, 10)])
    targets = SCORING[rules.scoring].targets
    return numbered("targets", [_choice(game, "target", n, target_of(rules)) for n in targets])


def _choice(game: Game, key: str, value: Any, now: object, back: PageMaker = game_page) -> Choice:
    changes = {key: value}
    if key == "scoring" and value != now:
        changes["target"] = None  # A target for sums is far too long for counts.
    choice = Choice(f"{key}/{value}", about={"number": value})
    try:
        game.with_settings(**changes)
    except ValueError:
        return replace(choice, refusal=_CLASHES.get(key, "other-rules"))
    return replace(choice, change=change_to(**changes), opens=back, current=value == now)
