"""A player keeps one id across seats, spellings and boxes. The store has the roster of them."""

import unicodedata
from dataclasses import dataclass

_AS_PLAIN_APOSTROPHES = dict.fromkeys(
    map(ord, "\u2018\u2019\u201b\u02bb\u02bc\u02b9\u2032`\xb4"), "'"
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200c\u200d\ufe0e\ufe0f"))


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    group: str = ""  # A group is often a class. The same name in two groups is two players.
    is_pupil: bool = False  # Their group is a class, so their name needs the PIN.


def fold(name: str) -> str:
    """Return a form of the name that is the same however it was typed.

    The result is stored, so this function must never change.
    """
    plain = unicodedata.normalize("NFKD", name.translate(_AS_PLAIN_APOSTROPHES | _INVISIBLE))
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())
