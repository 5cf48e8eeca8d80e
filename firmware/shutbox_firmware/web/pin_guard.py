"""Checks the admin's PIN, and limits how fast it can be guessed.

A device that has given the right PIN has only its own wrong ones counted against it. It is known by
its address, and a browser also by a cookie, since a whole class may share one address.
"""

import hmac
import logging
import os
import time
from collections import deque
from urllib.parse import unquote_to_bytes

from aiohttp import web

from shutbox_firmware.web import refusals
from shutbox_firmware.web.guard import Handler
from shutbox_firmware.web.language import language_of
from shutbox_firmware.web.sockets import PIN_PROTOCOL

log = logging.getLogger(__name__)

WINDOW_SECONDS = 300
TRIES_EACH, TRIES_IN_ALL = 5, 20  # A phone can change its address, so there is a total too.
_MOST_ADDRESSES = 256
_COOKIE, _COOKIE_SECONDS = "shutbox-device", 365 * 86400
# A request keeps the cookie for its response under this key. An older aiohttp has only plain keys.
_NEW_COOKIE = getattr(web, "RequestKey", str)("new cookie")


def _pin_in(request: web.Request) -> str:
    """Return the PIN from X-Pin, or from the second protocol of a WebSocket, which has no X-Pin."""
    protocol, _, pin = request.headers.get("Sec-WebSocket-Protocol", "").partition(",")
    return request.headers.get("X-Pin") or (pin.strip() if protocol == PIN_PROTOCOL else "")


class PinGuard:
    def __init__(self, pin: str | None) -> None:
        self._pin = pin
        self._wrong: deque[tuple[float, str | None]] = deque()
        self._trusted: deque[str | None] = deque(maxlen=_MOST_ADDRESSES)
        self._secret = os.urandom(16)

    @property
    def is_set(self) -> bool:
        return self._pin is not None

    def is_given_in(self, request: web.Request) -> bool:
        """Return whether the request has the PIN. A wrong one is refused."""
        if self.is_set and _pin_in(request):
            self.check(request)
            return True
        return False

    def locked(self, handler: Handler) -> Handler:
        """Return the handler with a check of the PIN before it."""

        async def check_first(request: web.Request) -> web.StreamResponse:
            self.check(request)
            return await handler(request)

        return check_first

    def check(self, request: web.Request) -> None:
        """Raise an HTTP error unless the request has the right PIN and has tries left."""
        say = language_of(request)
        if self._pin is None:
            raise web.HTTPForbidden(text=say(refusals.NO_PIN_IS_SET))
        cookie = self._valid_cookie(request)
        device = cookie or request.remote
        if wait := self._seconds_to_wait(device, bool(cookie) or device in self._trusted):
            text = say.plural(*refusals.TOO_MANY_WRONG_PINS, wait)
            raise web.HTTPTooManyRequests(text=text, headers={"Retry-After": str(wait)})
        given = _pin_in(request).encode(errors="replace")
        if not hmac.compare_digest(unquote_to_bytes(given), self._pin.encode()):
            if given:
                self._wrong.append((time.monotonic(), device))
                log.warning("A wrong PIN came from %s", request.remote)
            why = refusals.WRONG_PIN if given else refusals.NEEDS_THE_PIN
            raise web.HTTPForbidden(text=say(why))
        if request.remote not in self._trusted:
            self._trusted.append(request.remote)
        if not cookie:
            request[_NEW_COOKIE] = self._signed(os.urandom(8).hex())

    def _seconds_to_wait(self, device: str | None, is_trusted: bool) -> int:
        now = time.monotonic()
        while self._wrong and now - self._wrong[0][0] >= WINDOW_SECONDS:
            self._wrong.popleft()
        theirs = [when for when, who in self._wrong if who == device]
        if len(theirs) >= TRIES_EACH:
            since = theirs[0]
        elif len(self._wrong) >= TRIES_IN_ALL and not is_trusted:
            since = self._wrong[-TRIES_IN_ALL][0]
        else:
            return 0
        return int(since + WINDOW_SECONDS - now) + 1

    def _signed(self, name: str) -> str:
        signature = hmac.digest(self._secret, name.encode(errors="replace"), "sha256")
        return f"{name}.{signature.hex()[:32]}"

    def _valid_cookie(self, request: web.Request) -> str:
        """Return the device's cookie if this box signed it. The PIN is needed even with one."""
        given = request.cookies.get(_COOKIE, "")
        wanted = self._signed(given.partition(".")[0])
        return given if given.isascii() and hmac.compare_digest(given, wanted) else ""


async def set_device_cookie(request: web.Request, response: web.StreamResponse) -> None:
    if cookie := request.get(_NEW_COOKIE):
        attributes = f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Strict"
        response.headers.add("Set-Cookie", f"{_COOKIE}={cookie}; {attributes}")
