"""What a page of the menu is made of. It has ids and data; its words are in wording/menu.py."""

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
    id: str  # such as "give-up", or with a value after a slash: "rounds/5"
    change: Change | None = field(default=None, compare=False)
    opens: PageMaker | None = field(default=None, compare=False)  # with none, the menu closes
    about: Mapping[str, Any] = field(default_factory=dict)  # the arguments of its words
    asks_first: bool = False  # because the change cannot be undone
    refusal: Reason | None = None  # why it cannot be chosen now
    current: bool = False

    def is_still(self, earlier: "Choice") -> bool:
        """A question must also be about the same thing: a yes to adding Eve is no yes to Cy."""
        return self.id == earlier.id and (not self.asks_first or self.about == earlier.about)


@dataclass(frozen=True)
class Page:
    id: str
    choices: Mapping[int, Choice] = field(default_factory=dict)  # by the lid that points at each
    about: Mapping[str, Any] = field(default_factory=dict)
    then: PageMaker | None = field(default=None, compare=False)  # what a tap opens, if not an exit
    sets_the_match: bool = False  # it is outside the rules' own menu, and is treated as that is
    has_rules: bool = False  # some choices change the rules, so leaving it offers a new match


@dataclass(frozen=True)
class MenuView:
    page: Page
    pointer: int | None
    tiles: int
    down: Lids
    tested: Lids  # lids that have moved since the page opened


def numbered(id_: str, choices: list[Choice], **about: Any) -> Page:
    return Page(id_, dict(enumerate(choices, 1)), about)


def setting(**changes: Any) -> Change:
    return lambda game: game.with_settings(**changes)
