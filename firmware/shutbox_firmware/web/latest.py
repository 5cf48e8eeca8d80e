import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Generic, TypeVar

T = TypeVar("T")


class Latest(Generic[T]):
    """A value that the game loop sets and clients follow. A slow one skips to the newest."""

    def __init__(self, value: T) -> None:
        self.value = value
        self._loop: asyncio.AbstractEventLoop | None = None
        self._followers: set[asyncio.Event] = set()

    def set(self, value: T) -> None:
        """Safe from any thread."""
        if value is self.value or value == self.value:
            return
        self.value = value
        if self._followers and self._loop:
            with contextlib.suppress(RuntimeError):  # the server has just stopped
                self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        for follower in self._followers:
            follower.set()

    async def follow(self, beat: float | None = None) -> AsyncIterator[tuple[T, bool]]:
        """The present value, then each new one. After `beat` quiet seconds, the same, not fresh."""
        self._loop = asyncio.get_running_loop()
        changed = asyncio.Event()
        self._followers.add(changed)
        try:
            fresh = True
            while True:
                changed.clear()
                yield self.value, fresh
                with contextlib.suppress(TimeoutError):
                    async with asyncio.timeout(beat):
                        await changed.wait()
                fresh = changed.is_set()
        finally:
            self._followers.discard(changed)
