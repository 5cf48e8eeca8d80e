"""Mock hardware in real time: a page's hands on the pins, and what the page can see."""

import base64
import queue
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from shutbox.referee.view import View
from shutbox.rules import check_number
from shutbox.wording.status import status_of
from shutbox.wording.words import Words
from shutbox_firmware.drivers.debounce import samples_for
from shutbox_firmware.mock.oled import MockBus
from shutbox_firmware.mock.pins import Wiring
from shutbox_firmware.port import Snapshot
from shutbox_firmware.settings.sections import Settings

_MOST_WAITING = 200


class BenchState(NamedTuple):
    view: View
    say: Words
    down: tuple[bool, ...]
    lit: tuple[bool, ...]
    pitch: float | None
    bus_bytes: int  # changes whenever the picture may have


class Bench:
    def __init__(self, settings: Settings) -> None:
        self.wiring = Wiring(settings.pins)
        self.bus = MockBus(settings.display)
        self._rotation = settings.display.rotation
        self._moves: queue.Queue[Callable[[], None]] = queue.Queue(_MOST_WAITING)
        self._polls_to_settle = samples_for(settings.pins.debounce_ms)
        self._polls_to_wait = 0

    def ask(self, message: object) -> None:
        """Queue a move from any thread. Raises ValueError if it is not one."""
        move: Callable[[], None]
        match message:
            case {"flip": lid}:
                check_number("a lid", lid, 1, len(self.wiring.lids))
                move = partial(self._flip, lid)
            case {"button": bool(down)}:
                move = partial(self.wiring.set_button, down)
            case {"lift": "all"}:
                move = self._lift_all
            case _:
                raise ValueError("not a move")
        try:
            self._moves.put_nowait(move)
        except queue.Full:
            raise ValueError("too many moves at once") from None

    def _flip(self, lid: int) -> None:
        self.wiring.set_lid(lid, not self.wiring.is_down(lid))

    def _lift_all(self) -> None:
        for lid in self.wiring.lids:
            self.wiring.set_lid(lid, down=False)

    def after_poll(self) -> None:
        """Move once the last move has settled: a click can be shorter than the debounce."""
        self._polls_to_wait -= 1
        if self._polls_to_wait <= 0 and not self._moves.empty():
            self._moves.get()()
            self._polls_to_wait = self._polls_to_settle

    def state(self, box: Snapshot) -> BenchState:
        wiring = self.wiring
        return BenchState(
            view=box.view,
            say=box.say,
            down=tuple(map(wiring.is_down, wiring.lids)),
            lit=tuple(bool(pin.state) for pin in wiring.leds.values()),
            pitch=wiring.buzzer.frequency if wiring.buzzer else None,
            bus_bytes=self.bus.bytes_sent,
        )

    def describe(self, state: BenchState) -> dict[str, Any]:
        # A panel that is set to draw upside down is mounted upside down.
        pixels = self.bus.panel.image().rotate(self._rotation).tobytes()
        return {
            "status": status_of(state.view, state.say),
            "down": state.down,
            "lit": state.lit,
            "pitch": state.pitch,
            "pixels": base64.b64encode(pixels).decode(),
        }
