"""A page of the menu is made of ids and data. Its words are in wording/menu.py."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from shutbox.play.game import Game
from shutbox.play.refusal import Reason
from shutbox.variants import Lids

Change = Callable[[Game], Game]
PageMaker = Callable[[Game], "Page"]
T = TypeVar("T")

BACK = 9  # This lid goes back from every list, so a list has eight choices at most.


@dataclass(frozen=True)
class Choice:
    id: str  # An id is a word such as "give-up", or has a value after a slash, as in "name/pub".
    change: Change | None = field(default=None, compare=False)
    # The menu closes after a choice, unless that opens a page, stays or steps.
    opens: PageMaker | None = field(default=None, compare=False)
    about: Mapping[str, Any] = field(default_factory=dict)  # These are the arguments of its words.
    asks_first: bool = False  # A change that cannot be undone asks first.
    refusal: Reason | None = None  # This says why it cannot be chosen now.
    current: bool = False
    stays: bool = False  # Several such choices can be taken, one after another.
    # Each tap on such a choice goes on to its next value. This makes the choice that shows it.
    steps: Callable[[Game], "Choice"] | None = field(default=None, compare=False)
    otherwise: "Choice | None" = None  # A no to its question asks this one.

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


@dataclass(frozen=True)
class MenuView:
    page: Page
    pointer: int | None
    tiles: int
    down: Lids
    tested: Lids  # These lids have moved since the page opened.
    missed: int | None = None  # This lid was moved to point, and has no choice on the page.


def numbered(id_: str, choices: Sequence[Choice | None], **about: Any) -> Page:
    """Number the choices. None leaves a gap, so that the others keep their numbers."""
    return Page(id_, {n: choice for n, choice in enumerate(choices, 1) if choice}, about)


def paged(whole: PageMaker, first: int = 0) -> PageMaker:
    """Split a list that is too long for the lids. The last lid before Back turns the page."""
    return partial(_part_of, whole, first)


def _part_of(whole: PageMaker, first: int, game: Game) -> Page:
    page, size = whole(game), BACK - 2
    if max(page.choices, default=0) < BACK:
        return page
    choices = list(page.choices.values())
    more = Choice("turn-page", opens=paged(whole, first + size if choices[first + size :] else 0))
    shown = dict(enumerate(choices[first : first + size], 1))
    return replace(page, choices={**shown, size + 1: more})


def value_after(now: T, values: Sequence[T]) -> T:
    """Return the value that a choice steps to. After the last, or any other, comes the first."""
    return values[(values.index(now) + 1) % len(values)] if now in values else values[0]


def change_to(**changes: Any) -> Change:
    return lambda game: game.with_settings(**changes)
