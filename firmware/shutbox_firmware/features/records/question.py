"""Defines what a page asks of the records, and what a box asks of the other boxes."""

from typing import NamedTuple

Replies = tuple[tuple[str, str], ...]  # Each is another box's name, and its sums as text.


class Question(NamedTuple):
    """A question with no rule set asks which there are to choose from."""

    period: str = "all"
    player: str = ""  # This is an id. With none, the question is about everybody.
    rule_set: str = ""  # This is a rule set's key.
