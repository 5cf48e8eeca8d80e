"""Long responses: how many there may be, and what happens to a client that stops reading."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager

from aiohttp import web

STALL_SECONDS = 10.0


class Streams:
    def __init__(self, what: str, most: int, most_each: int) -> None:
        self._what, self._most, self._most_each = what, most, most_each
        self._open: Counter[str | None] = Counter()

    @contextmanager
    def _place_for(self, who: str | None) -> Iterator[None]:
        most_each = self._most if who in ("127.0.0.1", "::1") else self._most_each
        if self._open.total() >= self._most or self._open[who] >= most_each:
            text = f"The limit is {self._most} {self._what}, and {self._most_each} for a device."
            raise web.HTTPServiceUnavailable(text=text, headers={"Retry-After": "5"})
        self._open[who] += 1
        try:
            yield
        finally:
            self._open -= Counter([who])

    async def send(
        self, request: web.Request, chunks: AsyncGenerator[bytes], headers: dict[str, str]
    ) -> web.StreamResponse:
        """The next chunk is not made until the last has gone, so no buffer can grow."""
        response = web.StreamResponse(headers=headers)
        with self._place_for(request.remote):
            try:
                async with aclosing(chunks):
                    async for chunk in chunks:
                        await response.prepare(request)
                        async with asyncio.timeout(STALL_SECONDS):
                            await response.write(chunk)
            except Exception as error:
                if not response.prepared:
                    raise
                if request.transport:  # so that half a download cannot pass for a whole one
                    request.transport.abort()
                if not isinstance(error, TimeoutError | ConnectionError | web.HTTPException):
                    raise
        return response
