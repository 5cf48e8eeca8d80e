"""Checks every request, since anybody on a pub's Wi-Fi can send one."""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Middleware

from shutbox.play.refusal import NotAllowed
from shutbox.wording.refusals import REFUSALS
from shutbox_firmware.errors import BoxError, Refused
from shutbox_firmware.store.corruption import Corrupt
from shutbox_firmware.web import refusals
from shutbox_firmware.web.host_names import is_our_name
from shutbox_firmware.web.language import language_of
from shutbox_firmware.web.listening import url_for

log = logging.getLogger(__name__)
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

MOST_BODY_BYTES = 4096
# These have limits of their own, and check the PIN before they read.
_LARGE_BODIES = (
    "/api/players/preview",
    "/api/players/import",
    "/api/class/start",
    "/api/restore/preview",
    "/api/restore",
)
_BODY_SECONDS = 5.0
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
busy_connections: set[web.RequestHandler] = set()  # The server does not drop these as idle.


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def check_host_and_origin(more_hosts: Iterable[str]) -> Middleware:
    """Return a middleware that refuses unknown hosts, other origins and bodies that are too large.

    Another site in a guest's browser must not reach the box, by its address or by a name.
    """
    hosts = tuple(more_hosts)

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        say = language_of(request)
        own, port, *_ = request.get_extra_info("sockname", ("", 0))
        host = request.headers.get("Host", own).lower()
        name = (host[1:].partition("]") if "[" in host else host.partition(":"))[0]
        if name != own and not is_our_name(name, hosts):
            raise web.HTTPForbidden(text=say(refusals.WRONG_HOST, address=url_for(own, port)))
        foreign = request.headers.get("Origin", f"http://{host}").partition("://")[2] != host
        site = request.headers.get("Sec-Fetch-Site", "same-origin")
        if foreign or (request.method == "POST" and site != "same-origin"):
            raise web.HTTPForbidden(text=say(refusals.ANOTHER_SITE))
        size = request.content_length or 0
        if size > MOST_BODY_BYTES and request.path not in _LARGE_BODIES:
            raise web.HTTPRequestEntityTooLarge(MOST_BODY_BYTES, size)
        return await handler(request)

    return check


@web.middleware
async def handle_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Turn a handler's errors into responses that say what went wrong."""
    try:
        return await handler(request)
    except (web.HTTPException, ConnectionError):
        raise
    except Refused as refusal:
        raise web.HTTPBadRequest(text=_sendable(refusal.said(language_of(request)))) from None
    except NotAllowed as refusal:
        raise web.HTTPBadRequest(text=language_of(request)(REFUSALS[refusal.reason])) from None
    except (BoxError, Corrupt, sqlite3.Error) as error:
        say = language_of(request)
        raise web.HTTPServiceUnavailable(text=say(refusals.NO_RECORDS, error=error)) from error
    except (ValueError, OverflowError) as error:
        raise web.HTTPBadRequest(text=_sendable(f"{error!s:.200}")) from error
    except Exception:
        log.exception("A page failed")
        raise


def _sendable(text: str) -> str:
    """Replace any half of a character, which JSON can carry but a response cannot."""
    return text.encode(errors="replace").decode()


@contextmanager
def may_take_long(request: web.Request) -> Iterator[None]:
    """Keep the connection from being dropped as idle. Use this only after checking the PIN."""
    busy_connections.add(connection := request.protocol)
    try:
        yield
    finally:
        busy_connections.discard(connection)


async def bytes_of(request: web.Request) -> bytes:
    """Return the request's body, unless it takes too long to arrive."""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            return await request.read()
    except TimeoutError:
        raise web.HTTPRequestTimeout(text=language_of(request)(refusals.TOO_SLOW)) from None


async def body_of(request: web.Request, **kinds: type) -> list[Any]:
    """Return the named values of the request's JSON object, each checked against its type.

    The content type must be JSON, which a form on another site cannot send.
    """
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send application/json.")
    try:
        body = json.loads(await bytes_of(request))
    except (ValueError, RecursionError, web.RequestPayloadError):
        raise ValueError("the body is not JSON") from None
    for key, kind in kinds.items():
        if type(body) is not dict or type(body.get(key)) is not kind:
            raise ValueError(f"the body needs {key!r}, of type {kind.__name__}")
    return [body[key] for key in kinds]
