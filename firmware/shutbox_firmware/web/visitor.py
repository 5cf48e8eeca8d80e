"""Reads the records for one request, and hides pupils' names unless it has the PIN."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from aiohttp import web

from shutbox.play.game import Game
from shutbox.play.privacy import pupils_in
from shutbox_firmware.store import pupils
from shutbox_firmware.store.pupils import Hiding
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.pin_guard import PinGuard

T = TypeVar("T")


class Visitor:
    def __init__(self, box: AsyncPort, pin: PinGuard, request: web.Request) -> None:
        self._box, self.sees_pupils = box, pin.is_given_in(request)
        self._hiding: Hiding = "pupils" if box.game.options.mode == "class" else "classes"

    async def recall(
        self, query: Callable[..., T], *arguments: Hashable, is_of_class: bool = False
    ) -> T:
        """Run a query through the cache.

        `is_of_class` hides everybody's name, since they may have been taught at another box.
        """
        if self.sees_pupils:
            return await self._box.recall(query, *arguments)
        hiding = "everybody" if is_of_class else self._hiding
        return await self._box.recall(pupils.with_names_hidden, hiding, query, *arguments)

    async def read(self, query: Callable[..., T], *arguments: Hashable) -> T:
        if self.sees_pupils:
            return await self._box.read(query, *arguments)
        return await self._box.read(pupils.with_names_hidden, self._hiding, query, *arguments)

    def hidden_in(self, game: Game) -> set[str]:
        """Return the names in the game that this visitor may not see."""
        return set() if self.sees_pupils else pupils_in(game)
