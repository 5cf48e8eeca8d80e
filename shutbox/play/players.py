"""A player keeps one id across seats, spellings and boxes. The store has the roster of them."""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

_AS_PLAIN_APOSTROPHES = dict.fromkeys(
    map(ord, "\u2018\u2019\u201b\u02bb\u02bc\u02b9\u2032`\xb4"), "'"
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200c\u200d\ufe0e\ufe0f"))


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    group: str = ""  # A group is often a class. The same name in two groups is two players.


class Renaming(NamedTuple):
    """A player has a new name, has been merged into another, or has been erased."""

    id: str
    # A seat with this name and no id meant this player. It is empty if no such seat could.
    bare_name: str
    now: Person | None
    name: str = ""  # This is the name that they had, even if somebody else has it too.


def fold(name: str) -> str:
    """Return a form of the name that is the same however it was typed.

    The result is stored, so this function must never change.
    """
    plain = unicodedata.normalize("NFKD", name.translate(_AS_PLAIN_APOSTROPHES | _INVISIBLE))
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())
