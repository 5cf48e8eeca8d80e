"""Names, numbers and lists, as they stand in a message."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce

from shutbox.moves import Target
from shutbox.play.options import unnamed
from shutbox.play.standings import Player
from shutbox.variants import OPERATIONS, Dice, Move
from shutbox.wording.words import Words

# Unicode's isolates mark a name, which is the one part of a line that may be cut short.
NAME = re.compile("\u2068(.*?)\u2063(.*?)\u2069")


def as_name(name: str, seat: int) -> str:
    """With what to show in its place, on a screen that lacks its letters."""
    return f"\u2068{name}\u2063{unnamed(seat)}\u2069"


def plain(text: str) -> str:
    return NAME.sub(r"\1", text)


def who(player: Player) -> str:
    return as_name(player.name, player.seat)


def listed(lids: Iterable[int], joint: str = ", ") -> str:
    return joint.join(map(str, sorted(lids)))


def either(moves: Sequence[Move], say: Words) -> str:
    def joined(one: str, other: str) -> str:
        return say("{one} or {other}", one=one, other=other)

    return reduce(joined, (listed(move, "+") for move in moves))


def any_of(items: Sequence[object], say: Words) -> str:
    *firsts, last = map(str, items)
    return say("{one} or {other}", one=", ".join(firsts), other=last) if firsts else last


def as_a_sum(dice: Dice, target: Target) -> str:
    """Such as 5+2, with the higher face first."""
    return OPERATIONS[target.operation].sign.join(map(str, sorted(dice, reverse=True)))


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else str(number)


def chips(count: int, say: Words) -> str:
    return say.plural("{count} chip", "{count} chips", count, count=signed(count))
