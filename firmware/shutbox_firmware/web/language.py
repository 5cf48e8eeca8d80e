"""Chooses a request's language: the one that it asks for, or its browser's, or the box's."""

import re
from collections.abc import Awaitable, Callable
from contextvars import ContextVar

from aiohttp import web

from shutbox.wording.words import Words
from shutbox_firmware.settings import languages

# This gives the box's own language. In a simulator of several boxes, it is the first box's.
LANGUAGE = web.AppKey[Callable[[], Words]]("language")
# This is set while a request is handled. It is None if the visitor wants no installed language.
VISITORS_LANGUAGE: ContextVar[Words | None] = ContextVar("visitor's language", default=None)

_COOKIE, _COOKIE_SECONDS = "shutbox-language", 365 * 86400
_ACCEPTED_LANGUAGE = re.compile(r"\s*([A-Za-z0-9-]+)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*")
_LONGEST_HEADER = 200


def language_of(request: web.Request) -> Words:
    # `?box=` is ignored, since a page's scripts are fetched without it and must match the page.
    return VISITORS_LANGUAGE.get() or request.app[LANGUAGE]()


def language_for_printing(request: web.Request, of_the_box: Words) -> Words:
    """Return the language in the address, or else the box's. The browser's does not count."""
    tag = languages.nearest(request.query.get("language", ""))
    return languages.words_for(tag) if tag else of_the_box


def _preferred_tags(request: web.Request) -> list[str]:
    """Return the language tags that the request asks for, with the most wanted first."""
    listed = request.headers.get("Accept-Language", "")[:_LONGEST_HEADER].split(",")
    matches = filter(None, map(_ACCEPTED_LANGUAGE.fullmatch, listed))
    weighed = [(match[1], float(match[2] or 1)) for match in matches]
    of_the_browser = [tag for tag, weight in sorted(weighed, key=lambda w: -w[1]) if weight]
    return [request.query.get("language", request.cookies.get(_COOKIE, "")), *of_the_browser]


@web.middleware
async def choose_language(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    tag = next(filter(None, map(languages.nearest, _preferred_tags(request))), None)
    VISITORS_LANGUAGE.set(languages.words_for(tag) if tag else None)
    return await handler(request)


def set_language_cookie(request: web.Request, page: web.Response) -> None:
    """Keep `?language=` in a cookie, so that the page's scripts and later pages follow it."""
    if "language" not in request.query:
        return
    if tag := languages.nearest(request.query["language"]):
        page.set_cookie(_COOKIE, tag, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
    else:
        page.del_cookie(_COOKIE)
