"""A player outlasts seats, spellings and boxes. The store keeps the roster of them."""

import unicodedata
from dataclasses import dataclass
from typing import NamedTuple

_AS_PLAIN_APOSTROPHES = dict.fromkeys(
    map(ord, "\u2018\u2019\u201b\u02bb\u02bc\u02b9\u2032`\xb4"), "'"
)
_UNSEEN = dict.fromkeys(map(ord, "\u200c\u200d\ufe0e\ufe0f"))


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    group: str = ""  # such as a class. The same name in two groups is two players.


class Renaming(NamedTuple):
    """A player has a new name, has been merged into another, or has been erased."""

    id: str
    bare_name: str  # what a seat with no id was called if it meant this player; else empty
    now: Person | None
    name: str = ""  # that they had, even if somebody else has it too


def fold(name: str) -> str:
    """The same for any two ways of typing one name. It is stored, so it must never change."""
    plain = unicodedata.normalize("NFKD", name.translate(_AS_PLAIN_APOSTROPHES | _UNSEEN))
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())
