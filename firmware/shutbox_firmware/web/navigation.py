"""The links from every page to every other. A page's HTML has an empty <nav> where they go."""

import html
from collections.abc import Callable, Sequence
from typing import NamedTuple

from aiohttp import web

# Each is static/<name>.html, and has this label.
PAGES = {
    "board": "common.board",
    "names": "common.names",
    "records": "common.records",
    "league": "league.heading",
    "players": "players.link",
    "settings": "common.settings",
    "class": "class.link",
    "room": "common.room",
}
PARENTS = {"player": "records"}  # a page with no link of its own, and the one that leads to it
SIMULATOR_LABEL, LINKS_LABEL, BOXES_LABEL = "common.play", "common.pages", "common.which-box"
_OF_ALL_THE_BOXES = ("sim", "class", "room")
_MOST_BOXES_IN_A_ROW = 6  # more would fill a phone, so they are folded away
_PIN_LABEL = '<label for="pin">'


class Site(NamedTuple):
    """What a server has to link to."""

    is_linked: bool
    has_a_pin: bool
    has_made_its_pin: bool = False
    is_simulator: bool = False
    boxes: Sequence[str] = ()  # their names, if it serves several
    only: Sequence[str] = ()  # of the pages, if it has no box of its own
    # If it is shared: whether each box is "free" or "taken", or its tablet is "away".
    tablets: Callable[[], dict[str, str]] | None = None


SITE = web.AppKey[Site | None]("site")  # None if there is only one page


def box_asked_for(request: web.Request, boxes: Sequence[str]) -> int | None:
    """Which of them `?box=` names: the first if it is not given, and None if there is no such."""
    wanted = request.query.get("box", "").lower()
    return next((n for n, name in enumerate(boxes) if wanted in ("", name.lower())), None)


def with_navigation(source: str, page: str, request: web.Request) -> str:
    """The page's HTML with its links, and a note on any PIN that the settings file does not give.

    Their words are still to be filled in.
    """
    site, page = request.app[SITE], PARENTS.get(page, page)
    if site is None:
        return source.replace("<nav></nav>", "")
    if not site.has_a_pin:
        note = _word("common.no-pin")
        source = source.replace(_PIN_LABEL, f"<p data-no-pin>{note}</p>{_PIN_LABEL}")
    elif site.has_made_its_pin:
        note = _word("common.pin-is-in-the-terminal")
        source = source.replace(_PIN_LABEL, f"<p>{note}</p>{_PIN_LABEL}")
    box = box_asked_for(request, site.boxes) if site.boxes else 0
    labels = ({"sim": SIMULATOR_LABEL} if site.is_simulator else {}) | PAGES
    if not site.is_linked:
        del labels["room"]
    has_a_teacher = site.is_linked or (site.has_a_pin and not site.has_made_its_pin)
    if not (has_a_teacher or page == "class"):
        del labels["class"]
    if site.only:
        labels = {name: labels[name] for name in site.only}
    links = "".join(
        _link(_address(site, name, box), _word(label), "page" if name == page else "")
        for name, label in labels.items()
    )
    rows = f'<p class="pages">{links}</p>'
    if site.boxes and page not in _OF_ALL_THE_BOXES:
        choices = "".join(
            _link(_address(site, page, number), html.escape(name), "true" if number == box else "")
            for number, name in enumerate(site.boxes)
        )
        if len(site.boxes) <= _MOST_BOXES_IN_A_ROW:
            rows += f'<p class="boxes"><span>{_word(BOXES_LABEL)}</span>{choices}</p>'
        else:
            chosen = "" if box is None else html.escape(site.boxes[box])
            summary = f"<summary>{_word(BOXES_LABEL)} {chosen}</summary>"
            rows += f'<details class="boxes">{summary}<p>{choices}</p></details>'
    return source.replace("<nav></nav>", f'<nav aria-label="{_word(LINKS_LABEL)}">{rows}</nav>')


def _address(site: Site, page: str, box: int | None) -> str:
    path = "/" if page == "sim" else f"/{page}"
    if not box or page in _OF_ALL_THE_BOXES:
        return path
    return f"{path}?box={site.boxes[box].lower()}"


def _link(address: str, label: str, current: str) -> str:
    marked = f' aria-current="{current}"' if current else ""
    return f'<a href="{html.escape(address)}"{marked}>{label}</a>'


def _word(message_id: str) -> str:
    return "{{" + message_id + "}}"
