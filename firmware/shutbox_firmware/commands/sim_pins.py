"""The simulator's websocket: a page's moves go in, and what it can see of a box comes out."""

import asyncio
import contextlib

from aiohttp import WSCloseCode, web

from shutbox_firmware.commands.sim_box import SimulatedBox
from shutbox_firmware.web.guard import Handler


def pins_socket(box: SimulatedBox) -> Handler:
    async def show(page: web.WebSocketResponse) -> None:
        with contextlib.suppress(ConnectionError):
            async for state, _ in box.states.follow():
                await page.send_json(box.bench.describe(state))

    async def connect(request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(max_msg_size=256)
        await page.prepare(request)
        showing = asyncio.create_task(show(page))
        pressing = False
        try:
            async for message in page:
                box.ask(move := message.json())
                if isinstance(move, dict):
                    pressing = move.get("button", pressing) and "forget" not in move
        except (ValueError, TypeError) as error:
            await page.close(code=WSCloseCode.UNSUPPORTED_DATA, message=str(error).encode()[:100])
        finally:
            showing.cancel()
            if pressing:  # a tab that is closed did not mean to tap
                box.bench.drop_the_press()
        return page

    return connect
