"""The box: pins in, the referee, and every output. The same on a Pi and on mock pins."""

import logging
import os
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gpiozero import Factory

from shutbox.menu.page import BoxFeatures
from shutbox.moves import NO_LIDS, Dice, Lids
from shutbox.odds import Coach, coach_for
from shutbox.play.game import Game
from shutbox.play.resume import FileSettings
from shutbox.referee import idle
from shutbox.referee.referee import Referee
from shutbox.referee.view import Fault, View
from shutbox.rules import Rules
from shutbox.wording.scenes import scene_for
from shutbox_firmware.drivers.board import Board
from shutbox_firmware.drivers.panel import Bus, Panel
from shutbox_firmware.drivers.switch_faults import SwitchFaults
from shutbox_firmware.outputs.lights import Lights
from shutbox_firmware.outputs.screen import ScreenWorker
from shutbox_firmware.outputs.sounds import tune_for
from shutbox_firmware.runtime.recovery import Recovery
from shutbox_firmware.settings.sections import Settings
from shutbox_firmware.store.saver import Saver
from shutbox_firmware.web.starter import WebWorker
from shutbox_firmware.workers.chores import Chores
from shutbox_firmware.workers.jobs import Jobs, run_jobs
from shutbox_firmware.workers.worker import Worker

if TYPE_CHECKING:
    from shutbox_firmware.link.member import Member
    from shutbox_firmware.link.transport import Transport

log = logging.getLogger(__name__)

_GOODBYE_SECONDS = 3.0
# Once nothing has moved for a while, most polls only look at the pins.
_BUSY_SECONDS, _RESTING_SECONDS = 1.0, 0.25
_LOG_AGAIN_SECONDS = 600.0
_NO_COACH = Fault("Coach fault", "The coach has failed. See the log.", urgent=False)


def status_of(view: View) -> dict[str, Any]:
    return view.status() | {"text": scene_for(view).spoken()}


class Service:
    def __init__(
        self,
        settings: Settings,
        state_dir: Path,
        pin_factory: Factory,
        open_bus: Callable[[int], Bus],
        roll: Callable[[int], Dice],
        transport: "Transport | None" = None,
    ) -> None:
        self.wake: Callable[[], None] = lambda: None  # for a clock that does not tick by itself
        self.address = ""
        self._now = self._busy_until = 0.0
        self._stirred = True
        self.watchers: list[Callable[[View], None]] = []
        self._requests = Jobs()
        linked = bool(settings.link.broker or transport)
        name = settings.link.own_name if linked else ""
        features = BoxFeatures(bool(settings.web.listen), name, lambda: os.urandom(8).hex())
        self._recovery = Recovery(partial(Referee, roll=roll, features=features))
        with ExitStack() as if_it_fails:
            self.saver = Saver(state_dir, FileSettings(settings.game, settings.table))
            if_it_fails.callback(self.saver.drop)
            self._board = Board(settings.pins, pin_factory)
            if_it_fails.callback(self._board.close)
            down, _ = self._board.poll()
            self.table = self._recovery.table_for(self.saver.game, down)
            if_it_fails.pop_all()
        # If the saved game could not be shown, it stays on disk until somebody plays.
        self._posted = self.table.game
        self._warnings = [Fault("Check the settings", text, False) for text in settings.warnings]
        self._has_panel = settings.display.type != "none"
        self._screen = ScreenWorker(settings.display, Panel(settings.display, open_bus))
        self._lights, self._switches = Lights(), SwitchFaults()
        self.chores = Chores()
        self.workers: list[Worker] = [self.saver, self._screen, self.chores]
        self.view = self._table_view = self.table.view
        self._screen.post(self.view)
        self._coaching = self._ask_for_a_coach()
        self.chores.submit(self.saver.check_for_ruin)
        self._logged_at: dict[Fault, float] = {}
        self._goodbye_at: float | None = None
        self.switched_off = False
        self.link: Member | None = None
        if linked:
            from shutbox_firmware.link import member
            from shutbox_firmware.link import transport as transports

            self.link = member.Member(
                self, settings.link, transport or transports.Mqtt(settings.link), features.web
            )
            self.workers.append(self.link)
        self.web: WebWorker | None = None
        if settings.web.listen:
            self.web = WebWorker(self, settings.web)
            self.workers.append(self.web)

    def request(self, change: Callable[[Game], Game]) -> Future[None]:
        """From any thread: have the loop change the game, and post it to be saved."""

        def make_it() -> None:
            self.table.change(change(self.table.game))
            self._save()

        future = self._requests.submit(make_it)
        self._stirred = True
        return future

    def tick(self, now: float) -> None:
        """One poll. It never waits on the bus, the disk or the network."""
        if not self._board.is_still() or self._stirred:
            self._stirred, self._busy_until = False, now + _BUSY_SECONDS
        elif self._busy_until <= now < self._now + _RESTING_SECONDS:
            return
        down, pressed = self._board.poll()
        if found := self.saver.take_what_was_found_late():
            self.table = self._recovery.table_for(found, down)
        self._now = now
        run_jobs(self._requests.take())
        self._switches.watch(now, self._board.raw, pressed)
        if self._goodbye_at is None:
            self._play(now, down, pressed)
        else:
            self.switched_off = now >= self._goodbye_at + _GOODBYE_SECONDS
        table = self.table
        if table.game is not self._posted:
            self._save()
        faults = self._faults(now)
        news = (faults, self.address) != (self.view.faults, self.view.address)
        if table.view is not self._table_view or news:
            self._table_view = table.view
            self._publish(replace(table.view, faults=faults, address=self.address), now)
        has_display = self._has_panel and not (self._screen.fault or self._screen.crash)
        asleep = self.view.idle >= idle.DARK
        self._board.light(NO_LIDS if asleep else self._lights.lit(self.view, now, has_display))
        self._board.keep_time(now)
        moving = not asleep and self._lights.is_moving(self.view, now, has_display)
        if moving or pressed or not table.takes_taps:
            self._stirred = True

    def _play(self, now: float, down: Lids, pressed: bool) -> None:
        try:
            self.table.step(
                now,
                down,
                pressed,
                coach=self._coach(),
                saving=self.saver.worth_waiting_for(now),
                chattering=self._switches.chattering,
                offers=self.link.offers if self.link else (),
            )
        except Exception as error:
            self.table = self._recovery.table_after(error, self._posted, down)

    def _save(self) -> None:
        self._posted = self.table.game
        self.saver.post(self._posted, self._now)

    def _ask_for_a_coach(self) -> tuple[Rules, Future[Coach]]:
        rules = self.table.game.match.rules
        return rules, self.chores.submit(partial(coach_for, rules))

    def _coach(self) -> Coach | None:
        if self._coaching[0] is not self.table.game.match.rules:
            self._coaching = self._ask_for_a_coach()
        coach = self._coaching[1]
        return coach.result() if coach.done() and not coach.exception() else None

    def _faults(self, now: float) -> tuple[Fault, ...]:
        coach = self._coaching[1]
        faults = (
            *self.saver.faults(now),
            self._recovery.fault(self.table.game),
            *self._switches.faults(now, self.table.game.broken),
            self._screen.fault,
            self.link.fault if self.link else None,
            self.web.fault if self.web else None,
            *(worker.crash for worker in self.workers),
            _NO_COACH if coach.done() and coach.exception() else None,
            *self._warnings,
        )
        return tuple(filter(None, faults))

    def _publish(self, view: View, now: float) -> None:
        if view == self.view:
            return
        for fault in view.faults:
            # A loose wire comes and goes, and must not fill the log.
            quiet = now >= self._logged_at.get(fault, -_LOG_AGAIN_SECONDS) + _LOG_AGAIN_SECONDS
            if fault not in self.view.faults and quiet:
                self._logged_at[fault] = now
                log.warning("%s", fault.sentence)
        if (tune := tune_for(self.view, view)) is not None:
            self._board.play(tune, now)
        self.view = view
        self._screen.post(view)
        for watcher in self.watchers:
            watcher(view)
        if view.menu and view.menu.page.kind == "goodbye" and self._goodbye_at is None:
            self._goodbye_at = now

    def close(self) -> None:
        self._board.close()
