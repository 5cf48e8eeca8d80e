"""The landlord's PIN, and the brake on guessing it."""

import hmac
import logging
import time
from collections import deque
from urllib.parse import unquote_to_bytes

from aiohttp import web

from shutbox.wording.pages import refusals
from shutbox_firmware.web.language import language_of

log = logging.getLogger(__name__)

WINDOW_SECONDS = 300
TRIES_EACH, TRIES_IN_ALL = 5, 20  # in all, since a phone can change its address


class PinGuard:
    def __init__(self, pin: str | None) -> None:
        self._pin = pin
        self._wrong: deque[tuple[float, str | None]] = deque()

    @property
    def is_set(self) -> bool:
        return self._pin is not None

    def opens_to(self, request: web.Request) -> bool:
        """Whether it may see what is anybody's until a PIN is set. A wrong PIN is refused."""
        if self.is_set and request.headers.get("X-Pin"):
            self.check(request)
            return True
        return not self.is_set

    def check(self, request: web.Request) -> None:
        say = language_of(request)
        if self._pin is None:
            raise web.HTTPForbidden(text=say(refusals.NO_PIN_IS_SET))
        now = time.monotonic()
        while self._wrong and now - self._wrong[0][0] >= WINDOW_SECONDS:
            self._wrong.popleft()
        theirs = [when for when, who in self._wrong if who == request.remote]
        if len(theirs) >= TRIES_EACH or len(self._wrong) >= TRIES_IN_ALL:
            since = theirs[0] if len(theirs) >= TRIES_EACH else self._wrong[0][0]
            wait = int(since + WINDOW_SECONDS - now) + 1
            text = say.plural(*refusals.TOO_MANY_WRONG_PINS, wait)
            raise web.HTTPTooManyRequests(text=text, headers={"Retry-After": str(wait)})
        given = request.headers.get("X-Pin", "").encode(errors="replace")
        if not hmac.compare_digest(unquote_to_bytes(given), self._pin.encode()):
            if given:
                self._wrong.append((now, request.remote))
                log.warning("A wrong PIN came from %s", request.remote)
            why = refusals.WRONG_PIN if given else refusals.NEEDS_THE_PIN
            raise web.HTTPForbidden(text=say(why))
