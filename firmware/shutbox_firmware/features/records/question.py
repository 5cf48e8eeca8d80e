"""What a page asks of the records, and a box of the other boxes."""

from typing import NamedTuple

Replies = tuple[tuple[str, str], ...]  # from other boxes: each one's name, and its sums as text


class Question(NamedTuple):
    """With no rule set, it asks which there are to choose from."""

    period: str = "all"
    player: str = ""  # an id; with none, it is about everybody
    rule_set: str = ""  # a key
