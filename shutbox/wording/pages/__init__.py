"""The words of the web pages. Each file here has a table, WORDS, and is found without being listed.

A page's HTML asks for a message as {{board.scores}}, and its script as say("board.won", { name }).
Only a script can give arguments. Ids are written out in full, so that a search finds every use.
"""

from typing import NamedTuple


class Plural(NamedTuple):
    one: str
    many: str


Table = dict[str, str | Plural]


def plural(one: str, many: str) -> Plural:
    """As `later`, for a message whose form depends on its argument `count`.

    The two may be alike in English, and still differ in another language.
    """
    return Plural(one, many)
