"""This module wires mock switches to gpiozero's mock pins."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

from shutbox_firmware.mock.hc595 import Chain
from shutbox_firmware.settings.sections import Pins

_HISTORY = 200


class WiredPin(MockPin):  # type: ignore[misc]
    """This mock pin can carry a tone, and its switch keeps its level when the pin is claimed."""

    def __init__(self, factory: MockFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._frequency: float | None = None
        self._wired = False
        self.watcher: Callable[[], None] = lambda: None

    def wire(self, high: bool) -> None:
        """Attach a switch, which overrides the pull resistor from now on."""
        self._wired = True
        self.drive_high() if high else self.drive_low()

    def _set_pull(self, value: str) -> None:
        if self._wired:
            self._pull = value
        else:
            super()._set_pull(value)

    def _get_frequency(self) -> float | None:
        return self._frequency

    def _set_frequency(self, value: float | None) -> None:
        self._frequency = value

    def _change_state(self, value: bool) -> bool:
        if len(self.states) > _HISTORY:  # A blinking LED would otherwise fill the memory.
            del self.states[: _HISTORY // 2]
        changed = bool(super()._change_state(value))
        self.watcher()
        return changed

    def _set_function(self, value: str) -> None:
        super()._set_function(value)
        self.watcher()


class Wiring:
    def __init__(self, pins: Pins) -> None:
        self._pins = pins
        self.factory = MockFactory(pin_class=WiredPin)
        self.lids: dict[int, WiredPin] = self._numbered(pins.lids)
        self.leds: dict[int, WiredPin] = self._numbered(pins.leds)
        if pins.shift_register:
            # These pins stand in for the chips' outputs, which are not on the header.
            outputs = MockFactory(pin_class=WiredPin)
            self.leds = {lid: outputs.pin(lid + 3) for lid in self.lids}
            Chain(list(self.leds.values()), *map(self.factory.pin, pins.shift_register))
        self.button: WiredPin = self.factory.pin(pins.button)
        self.buzzer: WiredPin | None = (
            None if pins.buzzer is None else self.factory.pin(pins.buzzer)
        )
        for lid in self.lids:
            self.set_lid(lid, down=False)
        self.set_button(down=False)

    def rewired(self, pins: Pins) -> "Wiring":
        """Return the wiring for other pins, with the lids and the button in the same state."""
        if (
            replace(pins, debounce_ms=self._pins.debounce_ms, backend=self._pins.backend)
            == self._pins
        ):
            return self  # No wire has moved, so the pins that a test holds stay valid.
        new = Wiring(pins)
        for lid in self.lids.keys() & new.lids.keys():
            new.set_lid(lid, self.is_down(lid))
        new.set_button(down=bool(self.button.state) == self._pins.inverted_button)
        return new

    def _numbered(self, pins: tuple[int, ...]) -> dict[int, WiredPin]:
        return {lid: self.factory.pin(pin) for lid, pin in enumerate(pins, 1)}

    def is_down(self, lid: int) -> bool:
        return bool(self.lids[lid].state) == (lid in self._pins.inverted_lids)

    def set_lid(self, lid: int, down: bool) -> None:
        self.lids[lid].wire(high=down == (lid in self._pins.inverted_lids))

    def set_button(self, down: bool) -> None:
        self.button.wire(high=down == self._pins.inverted_button)
