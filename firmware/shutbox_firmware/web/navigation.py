"""Fills the empty <nav> in a page's HTML with links to the other pages."""

import html
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from aiohttp import web

LINKS_LABEL, BOXES_LABEL = "common.pages", "common.which-box"
_MOST_BOXES_IN_A_ROW = 6  # More would fill a phone, so they are folded away.
_PIN_LABEL = '<label for="pin">'


@dataclass(frozen=True)
class Page:
    """Describes a page, whose HTML is static/<name>.html and whose address is /<name>."""

    name: str
    label: str = ""  # This is the message id of its link. A page with no label has no link.
    place: int = 0  # The links are in this order.
    parent: str = ""  # A page with no link marks its parent's link as the current one.
    is_listed: Callable[["Site"], bool] = lambda site: True
    is_of_one_box: bool = True
    is_the_hubs: bool = False  # Another box leads to the hub's, for as long as that is there.
    is_home: bool = False  # A real box serves it at / too.


@dataclass(frozen=True)
class Site:
    """Describes the pages and boxes that a server links to."""

    pages: Sequence[Page]
    is_linked: bool
    has_a_pin: bool
    has_made_its_pin: bool = False
    boxes: Sequence[str] = ()  # A server of several boxes lists their names.
    # A shared simulator says whether each box is "free" or "taken", or its tablet is "away".
    tablets: Callable[[], dict[str, str]] | None = None


SITE = web.AppKey[Site]("site")


def box_asked_for(request: web.Request, boxes: Sequence[str]) -> int | None:
    """Return the index of the box that `?box=` names: 0 if it is absent, and None if unknown."""
    wanted = request.query.get("box", "").lower()
    return next((n for n, name in enumerate(boxes) if wanted in ("", name.lower())), None)


def with_navigation(source: str, name: str, request: web.Request) -> str:
    """Return the page's HTML with its links, and a note if the settings file gives no PIN.

    The words of both are left as placeholders.
    """
    site = request.app[SITE]
    page = next((each for each in site.pages if each.name == name), Page(name))
    if not site.has_a_pin:
        note = _placeholder("common.no-pin")
        source = source.replace(_PIN_LABEL, f"<p data-no-pin>{note}</p>{_PIN_LABEL}")
    elif site.has_made_its_pin:
        note = _placeholder("common.pin-is-in-the-terminal")
        source = source.replace(_PIN_LABEL, f"<p>{note}</p>{_PIN_LABEL}")
    box = box_asked_for(request, site.boxes) if site.boxes else 0
    linked = next((each for each in site.pages if each.name == page.parent), page)
    links = "".join(
        _link(_address(site, each, box), _placeholder(each.label), "page" if each == linked else "")
        for each in sorted(site.pages, key=lambda each: each.place)
        if each.label and (each.is_listed(site) or each == page)
    )
    rows = f'<p class="pages">{links}</p>'
    if site.boxes and page.is_of_one_box and not page.is_the_hubs:
        choices = "".join(
            _link(
                _address(site, linked, number), html.escape(title), "true" if number == box else ""
            )
            for number, title in enumerate(site.boxes)
        )
        if len(site.boxes) <= _MOST_BOXES_IN_A_ROW:
            rows += f'<p class="boxes"><span>{_placeholder(BOXES_LABEL)}</span>{choices}</p>'
        else:
            chosen = "" if box is None else html.escape(site.boxes[box])
            summary = f"<summary>{_placeholder(BOXES_LABEL)} {chosen}</summary>"
            rows += f'<details class="boxes">{summary}<p>{choices}</p></details>'
    return source.replace(
        "<nav></nav>", f'<nav aria-label="{_placeholder(LINKS_LABEL)}">{rows}</nav>'
    )


def _address(site: Site, page: Page, box: int | None) -> str:
    path = "/" if page.name == "sim" else f"/{page.name}"
    if not box or not page.is_of_one_box or page.is_the_hubs:
        return path
    return f"{path}?box={site.boxes[box].lower()}"


def _link(address: str, label: str, current: str) -> str:
    marked = f' aria-current="{current}"' if current else ""
    return f'<a href="{html.escape(address)}"{marked}>{label}</a>'


def _placeholder(message_id: str) -> str:
    return "{{" + message_id + "}}"
