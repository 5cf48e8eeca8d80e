"""The page that a class scans: the address as a QR code, and which boxes are taken."""

import asyncio
import math
import time
from collections.abc import Callable

from aiohttp import web

from shutbox_firmware.features.scoreboard.join_code import picture_of
from shutbox_firmware.simulator import words
from shutbox_firmware.web import listening
from shutbox_firmware.web.app import static
from shutbox_firmware.web.language import language_of

_LOOK_SECONDS = 10.0  # the laptop may join the Wi-Fi late, or move to another


class _Addresses:
    """This computer's. They are looked for off the server's thread, since a Mac can be slow."""

    def __init__(self) -> None:
        self._found: list[str] = []
        self._look_at = -math.inf
        self._looking: asyncio.Future[None] | None = None

    async def for_tablets(self, request: web.Request) -> list[str]:
        if time.monotonic() >= self._look_at:
            self._look_at = math.inf
            self._looking = asyncio.get_running_loop().run_in_executor(None, self._look)
        if self._looking and not self._found:
            await asyncio.wait([self._looking], timeout=1)
        _, port = request.get_extra_info("sockname", ("", 0))
        return [f"{listening.url_for(host, port)}play" for host in self._found]

    def _look(self) -> None:
        try:
            found = []
            for host in listening.network_addresses():
                found.append(host)
                if len(found) > len(self._found):  # the likeliest does not wait for the rest
                    self._found = list(found)
            self._found = found
        finally:
            self._look_at = time.monotonic() + _LOOK_SECONDS


def projector_routes(how_they_stand: Callable[[], list[tuple[str, str]]]) -> list[web.RouteDef]:
    addresses = _Addresses()

    async def state(request: web.Request) -> web.Response:
        return web.json_response(
            {"addresses": await addresses.for_tablets(request), "boxes": how_they_stand()}
        )

    async def code(request: web.Request) -> web.Response:
        """Only of its own addresses, so a visitor cannot keep it busy drawing new ones."""
        own = await addresses.for_tablets(request)
        address = request.query.get("address", own[0] if own else "")
        if address not in own:
            raise web.HTTPNotFound(text=language_of(request)(words.NO_SUCH_ADDRESS))
        picture = await asyncio.to_thread(picture_of, address)
        return web.Response(text=picture, content_type="image/svg+xml")

    return [
        web.get("/projector", static("projector.html")),
        web.get("/sim/projector", state),
        web.get("/sim/code.svg", code),
    ]
