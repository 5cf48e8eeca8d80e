"""What a page of the menu is made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from shutbox.play.game import Game

Change = Callable[[Game], Game]
PageMaker = Callable[[Game], "Page"]


class Refusal(ValueError):
    """Raised by a change that can no longer be made. It says why, in a line of the screen."""


@dataclass(frozen=True)
class Choice:
    label: str
    detail: str = ""
    change: Change | None = field(default=None, compare=False)
    opens: PageMaker | None = field(default=None, compare=False)  # with none, the menu closes
    question: str = ""  # asked first, because the change cannot be undone
    refusal: str = ""  # why it cannot be chosen now
    current: bool = False


@dataclass(frozen=True)
class Page:
    title: str
    choices: Mapping[int, Choice] = field(default_factory=dict)  # by the lid that points at each
    kind: Literal["choices", "rows", "lid-test", "address", "goodbye"] = "choices"
    rows: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class BoxFeatures:
    """What this box has besides its lids."""

    web: bool = False
    name: str = ""  # in its room, if it is linked
    new_key: Callable[[], str] = str  # for each match


def numbered(title: str, choices: list[Choice]) -> Page:
    return Page(title, dict(enumerate(choices, 1)))


def set_options(**changes: Any) -> Change:
    return lambda game: replace(game, options=replace(game.options, **changes))


def on_or_off(value: bool) -> str:
    return "on" if value else "off"
