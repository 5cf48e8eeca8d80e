"""`shutbox sim`: the service on mock hardware in real time, with a page to play it from."""

import asyncio
import contextlib
import threading
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from aiohttp import WSCloseCode, web

from shutbox_firmware.assemble import assemble
from shutbox_firmware.mock.bench import Bench, BenchState
from shutbox_firmware.runtime import dice, realtime
from shutbox_firmware.runtime.stop import Stop
from shutbox_firmware.settings.sections import LinkSettings, Settings, WebSettings
from shutbox_firmware.web.app import static
from shutbox_firmware.web.guard import Handler
from shutbox_firmware.web.latest import Latest
from shutbox_firmware.web.listening import announce, listen_here, url_of

if TYPE_CHECKING:
    from shutbox_firmware.link.transport import Transport

SIDES = ("Red", "Blue", "Green", "Yellow")


class Side:
    """One simulated box."""

    def __init__(self, settings: Settings, state_dir: Path, transport: "Transport | None") -> None:
        self.bench = bench = Bench(settings)
        self.service, self.pages = assemble(
            settings,
            state_dir,
            lambda: bench.wiring.factory,
            lambda _: bench.bus,
            dice.roll,
            transport,
        )
        self.states = Latest(bench.state(self.service.snapshot()))

    def run(self, stop: Stop) -> None:
        def after_tick() -> None:
            self.bench.after_poll()
            self.states.set(self.bench.state(self.service.snapshot()))

        realtime.run(self.service, stop, after_tick)


def simulate(
    settings: Settings,
    state_dir: Path,
    boxes: int,
    port: int | None,
    open_browser: bool,
    stop: Stop,
) -> None:
    sock = listen_here(port)
    settings = replace(
        settings, web=replace(settings.web, listen=f"127.0.0.1:{sock.getsockname()[1]}")
    )
    sides = [Side(settings, state_dir, None)] if boxes == 1 else _table(settings, state_dir, boxes)

    async def names(request: web.Request) -> web.Response:
        return web.json_response(SIDES[:boxes] if boxes > 1 else [""])

    first, *others = sides
    routes = [web.get("/", static("sim.html")), web.get("/sim/boxes", names)]
    for number, side in enumerate(sides):
        routes.append(web.get(f"/sim/pins/{number}", _pins_socket(side.bench, side.states)))
    assert first.pages
    first.pages.take_over(sock, routes)
    threads = [threading.Thread(target=side.run, args=(stop,)) for side in others]
    announce("The box", url_of(sock), open_browser)
    try:
        for thread in threads:
            thread.start()
        first.run(stop)
    finally:
        stop.asked = True
        for thread in threads:
            thread.join()


def _table(settings: Settings, state_dir: Path, boxes: int) -> list[Side]:
    """One player at each side. The first box serves the pages."""
    from shutbox_firmware.link.transport import Hub, InProcess

    hub, sides = Hub(), []
    for number, name in enumerate(SIDES[:boxes]):
        own = replace(
            settings,
            game=replace(settings.game, players=1),
            table=replace(settings.table, names=settings.table.names[number : number + 1]),
            web=WebSettings() if number else settings.web,
            link=LinkSettings(room="table", name=name),
        )
        sides.append(Side(own, state_dir / name.lower(), InProcess(hub)))
    return sides


def _pins_socket(bench: Bench, states: Latest[BenchState]) -> Handler:
    async def show(page: web.WebSocketResponse) -> None:
        with contextlib.suppress(ConnectionError):
            async for state, _ in states.follow():
                await page.send_json(bench.describe(state))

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
