"""Runs an aiohttp application in a thread of its own, away from the game loop."""

import asyncio
import errno
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from aiohttp import web

from shutbox_firmware.errors import BoxError


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        why = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise BoxError(f"cannot listen on {host}:{port} ({why}): choose another port") from error


@contextmanager
def serving(app: web.Application, sock: socket.socket) -> Iterator[None]:
    # Without these, a closed client's stream lives on, and an open one delays a stop by a minute.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    loop = asyncio.new_event_loop()
    loop.run_until_complete(runner.setup())
    loop.run_until_complete(web.SockSite(runner, sock).start())
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
