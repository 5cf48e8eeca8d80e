"""Finds a choice in the menu by its English label, for `MockBox.choose`."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches

from shutbox.menu.main_page import main_page
from shutbox.menu.page import Choice, Page
from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game
from shutbox.wording.menu import text_of
from shutbox.wording.phrases import plain
from shutbox.wording.refusals import REFUSALS
from shutbox.wording.words import ENGLISH
from shutbox_firmware.settings import languages


@dataclass(frozen=True)
class Route:
    """The choices that lead from one page to a choice, which is the last of them."""

    numbers: tuple[int, ...]
    choices: tuple[Choice, ...]
    taps: int = 1  # A choice that steps takes this many taps to show the label.

    @property
    def label(self) -> str:
        return _label_of(self.choices[-1])

    def leads_to(self, label: str) -> bool:
        """Return whether the choice has that label. One that steps goes by its detail too."""
        choice = self.choices[-1]
        return label in (self.label, choice.steps and text_of(choice, ENGLISH).detail)

    @property
    def refusal(self) -> str | None:
        reasons = (choice.refusal for choice in self.choices if choice.refusal)
        return next((ENGLISH(REFUSALS[reason]) for reason in reasons), None)

    def __str__(self) -> str:
        return " > ".join(map(_label_of, self.choices))


def has_label(label: str, page: Page, game: Game) -> bool:
    """Return whether the label is on this page, or on any page beneath it."""
    return any(route.leads_to(label) for route in _routes_from(page, game))


def route_to(label: str, page: Page, game: Game) -> Route:
    """Return the shortest route from the page to the label, or raise ValueError with the reason."""
    routes = _routes_from(page, game)
    found = [route for route in routes if route.leads_to(label)]
    nearest = [route for route in found if len(route.numbers) == len(found[0].numbers)]
    allowed = [route for route in nearest if not route.refusal]
    # A choice that asks first is the safer guess, as it does nothing without a yes.
    allowed = [route for route in allowed if route.choices[-1].asks_first] or allowed
    if len(allowed) == 1:
        return allowed[0]
    if allowed:
        raise ValueError(f"{label!r} could be {' or '.join(map(str, allowed))}. Give its path.")
    if nearest:
        problem = f"{label!r} is refused at {nearest[0]}: {nearest[0].refusal}."
    elif _is_locked_away(label, game):
        problem = f"{label!r} is locked away, because the menu is locked."
    else:
        problem = f"{label!r} is not in the menu from here."
    others = [route for route in routes if not route.refusal]
    raise ValueError(f"{problem} {_suggestion(label, others)}".strip())


def refusal_on(page: Page) -> str | None:
    """Return the reason, if this is the page that the menu shows when a change has failed."""
    return ENGLISH(REFUSALS[page.about["reason"]]) if page.id == "refusal" else None


def _label_of(choice: Choice) -> str:
    return plain(text_of(choice, ENGLISH).label)


def _routes_from(first: Page, game: Game) -> list[Route]:
    """List a route to every choice, shortest first. No route changes anything on its way."""
    routes, seen = [], []
    pages = deque([(first, Route((), ()))])
    while pages:
        page, so_far = pages.popleft()
        if page in seen:  # The last page of a long list leads back to its first.
            continue
        seen.append(page)
        for number, choice in page.choices.items():
            route = Route((*so_far.numbers, number), (*so_far.choices, choice))
            routes.append(replace(route, taps=0) if choice.steps else route)
            if choice.steps and not route.refusal:
                routes += _steps(route, game)
            if choice.opens and not (choice.change or choice.asks_first):
                pages.append((choice.opens(game), route))
    return routes


def _steps(route: Route, game: Game) -> Iterator[Route]:
    """Yield a route to each other value that the route's last choice steps through."""
    *path, choice = route.choices
    choice = choice.steps(game) if choice.steps else choice  # A suggestion may have come since.
    labels = {route.label}
    while choice.change and choice.steps:
        game = choice.change(game)
        choice = choice.steps(game)
        if _label_of(choice) in labels:
            return
        labels.add(_label_of(choice))
        yield Route(route.numbers, (*path, choice), taps=len(labels) - 1)


def _is_locked_away(label: str, game: Game) -> bool:
    features = BoxFeatures(languages=languages.own_names)
    unlocked = game.with_settings(locked=False)
    with_the_lock, without = (
        has_label(label, main_page(features, each), each) for each in (game, unlocked)
    )
    return without and not with_the_lock


def _suggestion(label: str, routes: list[Route]) -> str:
    """Name the choices that are spelt most like the label, or else those on the first page."""
    alike = get_close_matches(label.lower(), {route.label.lower() for route in routes})
    near = [route for each in alike for route in routes if route.label.lower() == each]
    near = near or [route for route in routes if len(route.numbers) == 1]
    return f"Near ones: {', '.join(map(str, near))}." if near else ""
