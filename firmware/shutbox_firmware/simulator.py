"""`shutbox sim`: the service on mock hardware in real time, with a page to play it from."""

import asyncio
import contextlib
import socket
import threading
import webbrowser
from dataclasses import replace
from pathlib import Path

from aiohttp import WSCloseCode, web

from shutbox_firmware import dice, realtime
from shutbox_firmware.errors import BoxError
from shutbox_firmware.mock.bench import Bench, Sight
from shutbox_firmware.service import Service
from shutbox_firmware.settings import Settings
from shutbox_firmware.stop import Stop
from shutbox_firmware.web.addresses import listen
from shutbox_firmware.web.app import static
from shutbox_firmware.web.guard import Handler
from shutbox_firmware.web.latest import Latest

_HOST, _USUAL_PORT = "127.0.0.1", 8000


def simulate(
    settings: Settings, state_dir: Path, port: int | None, open_browser: bool, stop: Stop
) -> None:
    sock = _listen(port)
    address = f"{_HOST}:{sock.getsockname()[1]}"
    settings = replace(settings, web=replace(settings.web, listen=address))
    bench = Bench(settings)
    service = Service(settings, state_dir, bench.wiring.factory, lambda _: bench.bus, dice.roll)
    sights = Latest(bench.sight(service.view))
    assert service.web
    service.web.take_over(
        sock, [web.get("/", static("sim.html")), web.get("/sim/pins", _pins_socket(bench, sights))]
    )

    def after_tick() -> None:
        bench.after_poll()
        sights.set(bench.sight(service.view))

    print(f"The box is at http://{address}/ (Ctrl-C stops it)", flush=True)
    if open_browser:  # in a thread, since a text browser returns only when it is closed
        threading.Thread(target=webbrowser.open, args=(f"http://{address}/",), daemon=True).start()
    realtime.run(service, stop, after_tick)


def _listen(port: int | None) -> socket.socket:
    if port is None:
        with contextlib.suppress(BoxError):
            return listen(_HOST, _USUAL_PORT)
    return listen(_HOST, port or 0)


def _pins_socket(bench: Bench, sights: Latest[Sight]) -> Handler:
    async def show(page: web.WebSocketResponse) -> None:
        with contextlib.suppress(ConnectionError):
            async for sight, _ in sights.follow():
                await page.send_json(bench.describe(sight))

    async def connect(request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(max_msg_size=256)
        await page.prepare(request)
        showing = asyncio.create_task(show(page))
        pressing = False
        try:
            async for message in page:
                move = message.json()
                bench.ask(move)
                pressing = move.get("button", pressing)
        except (ValueError, TypeError) as error:
            await page.close(code=WSCloseCode.UNSUPPORTED_DATA, message=str(error).encode()[:100])
        finally:
            showing.cancel()
            if pressing:  # a closed tab lets go
                with contextlib.suppress(ValueError):
                    bench.ask({"button": False})
        return page

    return connect
