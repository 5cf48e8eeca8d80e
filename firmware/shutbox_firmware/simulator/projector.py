"""The projector's page shows a class the address as a QR code, and which boxes are taken."""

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

_REFRESH_SECONDS = 10.0  # The laptop may join the Wi-Fi late, or move to another network.


class _Addresses:
    """This finds the computer's addresses on another thread, since a Mac can be slow at it."""

    def __init__(self) -> None:
        self._found: list[str] = []
        self._refresh_at = -math.inf
        self._refreshing: asyncio.Future[None] | None = None

    async def for_tablets(self, request: web.Request) -> list[str]:
        if time.monotonic() >= self._refresh_at:
            self._refresh_at = math.inf
            self._refreshing = asyncio.get_running_loop().run_in_executor(None, self._refresh)
        if self._refreshing and not self._found:
            await asyncio.wait([self._refreshing], timeout=1)
        _, port = request.get_extra_info("sockname", ("", 0))
        return [f"{listening.url_for(host, port)}play" for host in self._found]

    def _refresh(self) -> None:
        try:
            found = []
            for host in listening.network_addresses():
                found.append(host)
                # The likeliest address is shown without waiting for the rest.
                if len(found) > len(self._found):
                    self._found = list(found)
            self._found = found
        finally:
            self._refresh_at = time.monotonic() + _REFRESH_SECONDS


def projector_routes(box_statuses: Callable[[], list[tuple[str, str]]]) -> list[web.RouteDef]:
    addresses = _Addresses()

    async def state(request: web.Request) -> web.Response:
        return web.json_response(
            {"addresses": await addresses.for_tablets(request), "boxes": box_statuses()}
        )

    async def code(request: web.Request) -> web.Response:
        """Draw a code of one of our own addresses only, so a visitor cannot keep us drawing."""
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
