"""The records as one request may read them. Once a PIN is set, a class is hidden without it."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from aiohttp import web

from shutbox_firmware.store import pupils
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.pin_guard import PinGuard

T = TypeVar("T")


class Visitor:
    def __init__(self, box: AsyncPort, pin: PinGuard, request: web.Request) -> None:
        self._box, self.sees_pupils = box, pin.opens_to(request)

    async def recall(
        self, query: Callable[..., T], *arguments: Hashable, is_of_class: bool = False
    ) -> T:
        """With `is_of_class` every group is hidden: it may have been taught at another box."""
        if self.sees_pupils:
            return await self._box.recall(query, *arguments)
        return await self._box.recall(pupils.without_classes, is_of_class, query, *arguments)

    async def read(self, query: Callable[..., T], *arguments: Hashable) -> T:
        if self.sees_pupils:
            return await self._box.read(query, *arguments)
        return await self._box.read(pupils.without_classes, False, query, *arguments)
