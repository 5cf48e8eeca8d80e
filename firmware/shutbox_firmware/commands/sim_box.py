"""One box of the simulator: the service on a bench, from switching on to switching off."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from shutbox_firmware.assemble import Box, assemble
from shutbox_firmware.mock.bench import Bench
from shutbox_firmware.runtime import dice, realtime
from shutbox_firmware.runtime.stop import Stop
from shutbox_firmware.settings.sections import Settings
from shutbox_firmware.web.latest import Latest

if TYPE_CHECKING:
    from shutbox_firmware.link.transport import InProcess

_LOOK_SECONDS = 0.2


class SimulatedBox:
    def __init__(
        self,
        name: str,
        settings: Settings,
        state_dir: Path,
        address: str,
        new_transport: Callable[[], "InProcess | None"] = lambda: None,
    ) -> None:
        self.name = name
        self._settings, self._state_dir, self._address = settings, state_dir, address
        self._new_transport = new_transport
        self._is_wanted_on = threading.Event()
        self.running: Latest[Box | None] = Latest(None)  # None while it is switched off
        self._start()
        self.states = Latest(self.bench.state(self.service.snapshot()))

    def _start(self) -> None:
        bench, self._transport = Bench(self._settings), self._new_transport()
        box = assemble(
            self._settings,
            self._state_dir,
            lambda: bench.wiring.factory,
            lambda _: bench.bus,
            dice.roll,
            self._transport,
        )
        assert box.pages
        box.pages.leave_it_to_another_server(self._address)
        bench.put_on(box.service)
        self.bench, self.service = bench, box.service
        self.running.set(box)

    def follow_the_others(self) -> None:
        """Hear of their every lid from now on, as a box must to show the room."""
        if self._transport:
            self._transport.hear_everything()

    def ask(self, message: object) -> None:
        """A page's move, from any thread. Raises ValueError if it is not one."""
        if message == {"power": "on"}:
            self._is_wanted_on.set()
        elif self.running.value:
            self.bench.ask(message)

    def run_until_off(self, stop: Stop) -> None:
        def after_tick() -> None:
            self.bench.after_poll()
            self.states.set(self.bench.state(self.service.snapshot()))

        realtime.run(self.service, stop, after_tick)

    def run_off_and_on(self, stop: Stop) -> None:
        """After Off, it waits for a page to switch it on again."""
        while not stop.asked:
            if self.running.value:
                self.run_until_off(stop)
                if self.service.switched_off:
                    self._show_that_it_is_off()
            elif self._is_wanted_on.wait(_LOOK_SECONDS):
                self._start()

    def _show_that_it_is_off(self) -> None:
        self._is_wanted_on.clear()
        self.running.set(None)
        self.states.set(self.bench.state(self.service.snapshot())._replace(off=True))
