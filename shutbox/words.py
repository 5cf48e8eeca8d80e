"""Phrases that the menu and the screens share."""

from collections.abc import Iterable

from shutbox.rules import Rules, name_of, target_of
from shutbox.standings import Player

# Unicode's isolates mark a name, which is the one part of a line that may be cut short.
NAME_START, NAME_END = "\u2068", "\u2069"


def as_name(name: str) -> str:
    return f"{NAME_START}{name}{NAME_END}"


def plain(text: str) -> str:
    return text.replace(NAME_START, "").replace(NAME_END, "")


def who(player: Player) -> str:
    return as_name(player.name)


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
