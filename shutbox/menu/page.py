"""A page of the menu is made of ids and data. Its words are in wording/menu.py."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from shutbox.play.game import Game
from shutbox.play.refusal import Reason
from shutbox.variants import Lids

Change = Callable[[Game], Game]
PageMaker = Callable[[Game], "Page"]


@dataclass(frozen=True)
class Choice:
    id: str  # An id is a word such as "give-up", or has a value after a slash, as in "rounds/5".
    change: Change | None = field(default=None, compare=False)
    # With no page to open, the menu closes.
    opens: PageMaker | None = field(default=None, compare=False)
    about: Mapping[str, Any] = field(default_factory=dict)  # These are the arguments of its words.
    asks_first: bool = False  # A change that cannot be undone asks first.
    refusal: Reason | None = None  # This says why it cannot be chosen now.
    current: bool = False

    def is_still(self, earlier: "Choice") -> bool:
        """Return whether this is the same choice as the earlier one.

        A question must also be about the same thing: a yes to adding Eve is no yes to Cy.
        """
        return self.id == earlier.id and (not self.asks_first or self.about == earlier.about)


@dataclass(frozen=True)
class Page:
    id: str
    # Each key is the lid that points at the choice.
    choices: Mapping[int, Choice] = field(default_factory=dict)
    about: Mapping[str, Any] = field(default_factory=dict)
    # A tap with nothing pointed at opens this page. With none, it exits.
    then: PageMaker | None = field(default=None, compare=False)
    # Such a page counts as part of the rules' menu, wherever it is opened from.
    is_a_rules_page: bool = False
    has_rule_choices: bool = False  # Some choices change the rules, so leaving offers a new match.


@dataclass(frozen=True)
class MenuView:
    page: Page
    pointer: int | None
    tiles: int
    down: Lids
    tested: Lids  # These lids have moved since the page opened.


def numbered(id_: str, choices: list[Choice], **about: Any) -> Page:
    return Page(id_, dict(enumerate(choices, 1)), about)


def change_to(**changes: Any) -> Change:
    return lambda game: game.with_settings(**changes)
