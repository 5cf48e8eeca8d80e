"""The landlord's PIN, and the brake on guessing it."""

import hmac
import logging
import time
from collections import deque
from urllib.parse import unquote_to_bytes

from aiohttp import web

log = logging.getLogger(__name__)

WINDOW_SECONDS = 300
TRIES_EACH, TRIES_IN_ALL = 5, 20  # in all, since a phone can change its address


class PinGuard:
    def __init__(self, pin: str | None) -> None:
        self._pin = pin
        self._wrong: deque[tuple[float, str | None]] = deque()

    def check(self, request: web.Request) -> None:
        if self._pin is None:
            raise web.HTTPForbidden(
                text="Settings are closed until the file sets a pin under [web]."
            )
        now = time.monotonic()
        while self._wrong and now - self._wrong[0][0] >= WINDOW_SECONDS:
            self._wrong.popleft()
        theirs = [when for when, who in self._wrong if who == request.remote]
        if len(theirs) >= TRIES_EACH or len(self._wrong) >= TRIES_IN_ALL:
            since = theirs[0] if len(theirs) >= TRIES_EACH else self._wrong[0][0]
            wait = int(since + WINDOW_SECONDS - now) + 1
            text = f"Too many wrong PINs. Try again in {wait} seconds."
            raise web.HTTPTooManyRequests(text=text, headers={"Retry-After": str(wait)})
        given = request.headers.get("X-Pin", "").encode(errors="replace")
        if not hmac.compare_digest(unquote_to_bytes(given), self._pin.encode()):
            if given:
                self._wrong.append((now, request.remote))
                log.warning("A wrong PIN came from %s", request.remote)
            raise web.HTTPForbidden(text="That is not the PIN." if given else "This needs the PIN.")
