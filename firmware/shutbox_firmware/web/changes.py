"""Tells open pages when to ask the box again, but not so often that they slow the game."""

import asyncio
from collections.abc import AsyncGenerator
from dataclasses import fields

from shutbox.play.game import Game
from shutbox_firmware.port import Snapshot
from shutbox_firmware.web.latest import Latest

CHANGED = "changed"
LEAST_GAP_SECONDS = 0.5
MOST_NOTICES_A_SECOND = 20  # to all the pages together

_OUTLAST_A_THROW = [key.name for key in fields(Game) if key.name not in ("turn", "stage", "astray")]


def _differ_beyond_a_throw(before: Game, now: Game) -> bool:
    """By identity, which is quick: a step keeps the parts of the game that it does not change."""
    return (before.stage == "lobby") != (now.stage == "lobby") or any(
        getattr(before, key) is not getattr(now, key) for key in _OUTLAST_A_THROW
    )


class Changes:
    def __init__(self, snapshot: Snapshot) -> None:
        self._seen = snapshot
        self._count = Latest(0)
        self._pages = 0

    def note(self, now: Snapshot) -> None:
        """On the game loop. Every throw is saved, but only the board shows an unfinished turn."""
        before, self._seen = self._seen, now
        saves = 0 if now.saved is before.saved else 1
        if (
            now.revision - before.revision > saves
            or _differ_beyond_a_throw(before.game, now.game)
            or _differ_beyond_a_throw(before.saved, now.saved)
        ):
            self.announce()

    def announce(self) -> None:
        self._count.set(self._count.value + 1)

    async def notices(self) -> AsyncGenerator[str]:
        """One at once, since a page may have missed some. Those that come in a gap become one."""
        self._pages += 1
        try:
            async for _ in self._count.follow():
                yield CHANGED
                await asyncio.sleep(max(LEAST_GAP_SECONDS, self._pages / MOST_NOTICES_A_SECOND))
        finally:
            self._pages -= 1
