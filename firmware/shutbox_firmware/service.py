"""The box: pins in, the referee, and every output. The same on a Pi and on mock pins."""

import logging
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any

from gpiozero import Factory

from shutbox.game import Game
from shutbox.moves import Dice
from shutbox.odds import Coach, coach_for
from shutbox.rules import Rules
from shutbox.table import Table
from shutbox.view import Fault, View
from shutbox_firmware.chores import Chores
from shutbox_firmware.hardware.board import Board
from shutbox_firmware.hardware.panel import Bus, Panel
from shutbox_firmware.lights import Lights
from shutbox_firmware.screen.scenes import scene_for
from shutbox_firmware.screen.worker import ScreenWorker
from shutbox_firmware.settings import Settings
from shutbox_firmware.sounds import Sounds
from shutbox_firmware.worker import Worker

log = logging.getLogger(__name__)

_GOODBYE_SECONDS = 3.0


def status_of(view: View) -> dict[str, Any]:
    return view.status() | {"text": scene_for(view).spoken()}


class Service:
    def __init__(
        self,
        settings: Settings,
        pin_factory: Factory,
        open_bus: Callable[[int], Bus],
        roll: Callable[[int], Dice],
    ) -> None:
        self._has_panel = settings.display.type != "none"
        self._board = Board(settings.pins, pin_factory)
        self._screen = ScreenWorker(settings.display, Panel(settings.display, open_bus))
        self._lights, self._sounds = Lights(), Sounds()
        self.chores = Chores()
        self.workers: list[Worker] = [self._screen, self.chores]
        down, _ = self._board.poll()
        self.table = Table(Game.fresh(settings.game, settings.table), roll, down)
        self.view = self._table_view = self.table.view
        self._screen.post(self.view)
        self._coaching: tuple[Rules, Future[Coach]] | None = None
        self._goodbye_at: float | None = None
        self.switched_off = False

    def tick(self, now: float) -> None:
        """One poll. It never waits on the bus, the disk or the network."""
        down, pressed = self._board.poll()
        if self._goodbye_at is None:
            self.table.step(now, down, pressed, self._coach())
        else:
            self.switched_off = now >= self._goodbye_at + _GOODBYE_SECONDS
        faults = tuple(fault for fault in [self._screen.fault] if fault)
        if self.table.view is not self._table_view or faults != self.view.faults:
            self._table_view = self.table.view
            self._publish(replace(self.table.view, faults=faults), now)
        has_display = self._has_panel and not self._screen.fault
        self._board.light(self._lights.lit(self.view, now, has_display))
        self._board.sound(self._sounds.pitch(now))

    def _coach(self) -> Coach | None:
        rules = self.table.game.match.rules
        if self._coaching is None or self._coaching[0] is not rules:
            self._coaching = rules, self.chores.submit(partial(coach_for, rules))
        coach = self._coaching[1]
        return coach.result() if coach.done() else None

    def _publish(self, view: View, now: float) -> None:
        if view == self.view:
            return
        _log_changes(self.view.faults, view.faults)
        self._sounds.react(self.view, view, now)
        self.view = view
        self._screen.post(view)
        if view.menu and view.menu.page.kind == "goodbye" and self._goodbye_at is None:
            self._goodbye_at = now

    def close(self) -> None:
        self._board.close()


def _log_changes(before: tuple[Fault, ...], after: tuple[Fault, ...]) -> None:
    for fault in after:
        if fault not in before:
            log.warning("%s", fault.sentence)
    for fault in before:
        if fault not in after:
            log.info("Mended: %s", fault.label)
