"""Starts the web pages once the box is up, and keeps trying if it cannot."""

import socket
from collections.abc import Callable
from typing import Protocol

from shutbox.wording import faults
from shutbox_firmware.errors import BoxError
from shutbox_firmware.port import Attachment
from shutbox_firmware.settings.addresses import listening_place
from shutbox_firmware.settings.sections import WebSettings
from shutbox_firmware.web.listening import listen, url_of
from shutbox_firmware.workers.worker import NEVER

_POLL_SECONDS = 10.0  # The network may come up late, and its address may change.


class Closable(Protocol):
    def close(self) -> None: ...


class WebStarter(Attachment):
    crash_fault = faults.PAGES_FAILED

    def __init__(self, settings: WebSettings, serve: Callable[[socket.socket], Closable]) -> None:
        super().__init__()
        self._settings, self._serve = settings, serve
        self._sock: socket.socket | None = None
        self._is_left_to_another = False
        self._server: Closable | None = None
        self._hotspot_address = ""

    def prefer(self, host: str) -> None:
        """Advertise the box's address on its hotspot, where the guests are. Pass "" for none."""
        self._hotspot_address = host
        self.mail.set()

    def leave_it_to_another_server(self, address: str) -> None:
        """Serve nothing, and advertise this address instead. Call this before the first step."""
        self._is_left_to_another, self.address = True, address

    def step(self, now: float) -> float:
        if self._is_left_to_another:
            return NEVER
        try:
            self._sock = self._sock or listen(*listening_place(self._settings.listen or ""))
        except BoxError as error:
            self.fault = faults.NO_SCOREBOARD.about(error=str(error))
            return _POLL_SECONDS
        if not self._server:
            self._server = self._serve(self._sock)
        self.fault, self.address = None, url_of(self._sock, self._hotspot_address)
        return _POLL_SECONDS

    def close(self) -> None:
        if self._server:
            self._server.close()
        if self._sock:
            self._sock.close()
