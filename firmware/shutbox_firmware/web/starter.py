"""Starts the web pages once the box is up, and keeps trying if it cannot."""

import socket
from collections.abc import Sequence
from typing import TYPE_CHECKING

from shutbox.referee.view import Fault
from shutbox_firmware.errors import BoxError
from shutbox_firmware.settings.addresses import listening_place
from shutbox_firmware.settings.sections import WebSettings
from shutbox_firmware.web.listening import listen, url_of
from shutbox_firmware.workers.worker import Worker

if TYPE_CHECKING:
    from aiohttp.web import RouteDef

    from shutbox_firmware.runtime.service import Service
    from shutbox_firmware.web.server import Server

_LOOK_SECONDS = 10.0  # the network may come late, and its address may change


class WebWorker(Worker):
    name = "web server"

    def __init__(self, service: "Service", settings: WebSettings) -> None:
        super().__init__()
        self.fault: Fault | None = None
        self._service, self._settings = service, settings
        self._sock: socket.socket | None = None
        self._routes: Sequence[RouteDef] = ()
        self._server: Server | None = None

    def take_over(self, sock: socket.socket, routes: Sequence["RouteDef"]) -> None:
        """Before the first step: serve on this socket, with these routes first."""
        self._sock, self._routes = sock, routes

    def step(self, now: float) -> float:
        try:
            self._sock = self._sock or listen(*listening_place(self._settings.listen or ""))
        except BoxError as error:
            self.fault = Fault("No scoreboard", f"No scoreboard: {error}.", urgent=False)
            return _LOOK_SECONDS
        if not self._server:
            # aiohttp is slow to import, and the game must not wait for it.
            from shutbox_firmware.web.app import make_app
            from shutbox_firmware.web.server import Server

            self._server = Server(make_app(self._service, self._settings, self._routes), self._sock)
        self.fault, self._service.address = None, url_of(self._sock)
        return _LOOK_SECONDS

    def close(self) -> None:
        if self._server:
            self._server.close()
        if self._sock:
            self._sock.close()
