"""Phrases that the menu and the screens share."""

import re
from collections.abc import Iterable

from shutbox.play.options import unnamed
from shutbox.play.standings import Player
from shutbox.rules import Rules, name_of, target_of

# Unicode's isolates mark a name, which is the one part of a line that may be cut short.
NAME = re.compile("\u2068(.*?)\u2063(.*?)\u2069")


def as_name(name: str, seat: int) -> str:
    """With what to show in its place, on a screen that lacks its letters."""
    return f"\u2068{name}\u2063{unnamed(seat)}\u2069"


def plain(text: str) -> str:
    return NAME.sub(r"\1", text)


def who(player: Player) -> str:
    return as_name(player.name, player.seat)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" + "s" * (abs(number) != 1)


def dice_words(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"


def listed(lids: Iterable[int], joint: str = ", ") -> str:
    return joint.join(map(str, sorted(lids)))


def titled(value: str) -> str:
    return value.replace("-", " ").capitalize()


def game_name(rules: Rules) -> str:
    return titled(name_of(rules))


def length(rules: Rules) -> str:
    if rules.ends == "rounds":
        return counted(rules.rounds, "round")
    return f"{'to' if rules.ends == 'target' else 'out at'} {target_of(rules)}"


def described(rules: Rules) -> str:
    """In enough words to tell it from any other rule set."""
    usual = Rules.named(name_of(rules))
    parts = [game_name(rules), length(rules)]
    parts += [f"{rules.tiles} lids"] * (rules.tiles != usual.tiles)
    for key in "flips", "one_die", "scoring", "dice", "chips":
        if (value := getattr(rules, key)) != getattr(usual, key):
            parts.append(f"{key.replace('_', ' ')}: {value}")
    parts += [f"{'a' if rules.outright else 'no'} win outright"] * (
        rules.outright != usual.outright
    )
    return ", ".join(parts)
