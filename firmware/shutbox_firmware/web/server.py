"""Runs an aiohttp application in a thread of its own, with a limit on its connections."""

import asyncio
import logging
import socket
import threading

from aiohttp import web

from shutbox_firmware.web import refusals
from shutbox_firmware.web.guard import busy_connections
from shutbox_firmware.web.language import LANGUAGE

MOST_CONNECTIONS = 300
IDLE_SECONDS = 10.0

# Anybody can send nonsense, and aiohttp would log a traceback for each piece of it.
_muted_log = logging.Logger("muted", logging.CRITICAL)


class _Reject(asyncio.Protocol):
    """Answers a connection with 503, and closes it."""

    def __init__(self, text: str) -> None:
        self._text = text

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        transport.write(
            b"HTTP/1.1 503 Busy\r\nConnection: close\r\n"
            b"Content-Type: text/plain; charset=utf-8\r\n\r\n" + self._text.encode()
        )
        transport.close()


class Server:
    def __init__(self, app: web.Application, sock: socket.socket) -> None:
        self._silent: set[web.RequestHandler] = set()
        app.on_response_prepare.append(self._mark_answered)
        # Without the last two, a closed client's stream lives on, and an open one delays a stop.
        self._runner = web.AppRunner(
            app,
            access_log=None,
            logger=_muted_log,
            keepalive_timeout=IDLE_SECONDS,
            lingering_time=1,
            handler_cancellation=True,
            shutdown_timeout=0.1,
        )
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = asyncio.run_coroutine_threadsafe(self._start(sock), self._loop).result()

    async def _start(self, sock: socket.socket) -> asyncio.Server:
        await self._runner.setup()
        return await self._loop.create_server(self._accept, sock=sock)

    def _accept(self) -> asyncio.Protocol:
        assert self._runner.server
        if len(self._runner.server.connections) >= MOST_CONNECTIONS:
            say = self._runner.app[LANGUAGE]()
            return _Reject(say(refusals.TOO_MANY_VISITORS))
        connection = self._runner.server()
        self._silent.add(connection)
        self._loop.call_later(IDLE_SECONDS, self._drop_if_silent, connection)
        return connection

    async def _mark_answered(self, request: web.Request, response: web.StreamResponse) -> None:
        self._silent.discard(request.protocol)

    def _drop_if_silent(self, connection: web.RequestHandler) -> None:
        if connection in self._silent:
            self._silent.remove(connection)
            if connection not in busy_connections:
                connection.force_close()

    async def _stop(self) -> None:
        self._listener.close()
        assert self._runner.server
        for connection in self._runner.server.connections:
            if connection.transport:
                connection.transport.abort()
        await self._runner.cleanup()

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
