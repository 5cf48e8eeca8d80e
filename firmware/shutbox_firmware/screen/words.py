"""Phrases that several screens share."""

from collections.abc import Iterable

from shutbox.rules import Rules, name_of, target_of
from shutbox.standings import Player
from shutbox.view import View
from shutbox_firmware.screen.lettering import as_name


def who(player: Player) -> str:
    return as_name(player.name)


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" + "s" * (number != 1)


def listed(lids: Iterable[int], joint: str = ", ") -> str:
    return joint.join(map(str, sorted(lids)))


def game_name(rules: Rules) -> str:
    return name_of(rules).replace("-", " ").capitalize()


def length(rules: Rules) -> str:
    if rules.ends == "rounds":
        return counted(rules.rounds, "round")
    return f"{'to' if rules.ends == 'target' else 'out at'} {target_of(rules)}"


def round_title(view: View) -> str:
    if view.playoff:
        return "Play-off"
    of = f" of {view.rules.rounds}" if view.rules.ends == "rounds" else ""
    return f"Round {view.round}{of}"
