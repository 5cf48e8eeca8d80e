import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Latest(Generic[T]):
    """Holds a value that the game loop sets and clients follow. Slow clients skip to the newest."""

    def __init__(self, value: T) -> None:
        self.value = value
        self._loop: asyncio.AbstractEventLoop | None = None
        self._followers: set[asyncio.Event] = set()

    def set(self, value: T) -> None:
        """Set the value, and wake its followers if it has changed. Any thread may call this."""
        if value is self.value or value == self.value:
            return
        self.value = value
        if self._followers and self._loop:
            with contextlib.suppress(RuntimeError):  # The server may have just stopped.
                self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        for follower in self._followers:
            follower.set()

    async def follow(self, heartbeat: float | None = None) -> AsyncIterator[tuple[T, bool]]:
        """Yield the present value and then each new one, each paired with True.

        After `heartbeat` seconds with no change, yield the same value paired with False.
        """
        self._loop = asyncio.get_running_loop()
        changed = asyncio.Event()
        self._followers.add(changed)
        try:
            fresh = True
            while True:
                changed.clear()
                yield self.value, fresh
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(heartbeat):
                        await changed.wait()
                fresh = changed.is_set()
        finally:
            self._followers.discard(changed)
