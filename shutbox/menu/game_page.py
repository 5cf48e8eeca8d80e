"""This page chooses a named game, its dice and its length. House rules are settings."""

from shutbox.menu.page import Choice, Page, change_to, numbered, value_after
from shutbox.play.game import Game
from shutbox.rules import KEPT_BY_A_NAMED_GAME, Rules, name_of, target_of
from shutbox.variants import GAMES, SCORING

_ROUNDS = tuple(range(1, 10))


def game_page(game: Game) -> Page:
    is_real = game.rules.dice == "real"
    dice = Choice(
        "box-dice" if is_real else "real-dice",
        change_to(dice="box" if is_real else "real"),
        refusal="in-class" if "dice" in game.fixed_rules else None,
        current=is_real,
    )
    names = (_named_game(name, game) for name in GAMES)
    return numbered("games", [*names, dice, _length(game)])


def _named_game(name: str, game: Game) -> Choice:
    rules = vars(Rules.named(name))
    return Choice(
        f"name/{name}",
        change_to(**{key: rules[key] for key in rules if key not in KEPT_BY_A_NAMED_GAME}),
        refusal="in-class" if "chips" in game.fixed_rules and "chips" in GAMES[name] else None,
        current=name == name_of(game.rules),
    )


def _length(game: Game) -> Choice:
    rules = game.next_match().rules
    key, now, values = "rounds", rules.rounds, _ROUNDS
    if rules.ends != "rounds":
        key, now, values = "target", target_of(rules), SCORING[rules.scoring].targets
    change = change_to(**{key: value_after(now, values)})
    return Choice(key, change, about={"number": now, "rules": rules}, steps=_length)
