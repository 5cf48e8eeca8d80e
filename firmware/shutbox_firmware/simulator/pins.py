"""The simulator's websocket: a page's moves go in, and what it can see of a box comes out."""

import asyncio
import contextlib

from aiohttp import WSCloseCode, web

from shutbox_firmware.simulator.box import SimulatedBox
from shutbox_firmware.web.guard import Handler

MOST_MOVE_BYTES = 256


def pins_socket(box: SimulatedBox) -> Handler:
    async def connect(request: web.Request) -> web.WebSocketResponse:
        page = web.WebSocketResponse(max_msg_size=MOST_MOVE_BYTES)
        await page.prepare(request)
        await play(box, page)
        return page

    return connect


async def play(box: SimulatedBox, page: web.WebSocketResponse, beat: float | None = None) -> None:
    """Until the page goes. After `beat` quiet seconds, it is sent the same state again."""

    async def show() -> None:
        with contextlib.suppress(ConnectionError):
            async for state, _ in box.states.follow(beat):
                await page.send_json(box.bench.describe(state))

    showing = asyncio.create_task(show())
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
