"""The board has the switches, LEDs and buzzer, as gpiozero devices on any pin factory."""

import operator
from contextlib import ExitStack
from functools import partial
from itertools import compress, count
from typing import Any

from gpiozero import Factory, InputDevice, OutputDevice

from shutbox.moves import NO_LIDS
from shutbox.variants import Lids
from shutbox_firmware.device.backend import JOIN_GROUP
from shutbox_firmware.device.buzzer import Buzzer, Tune, buzzer_on
from shutbox_firmware.device.debounce import Debouncer, samples_for
from shutbox_firmware.device.leds import DirectLeds, ShiftedLeds
from shutbox_firmware.errors import BoxError
from shutbox_firmware.settings.sections import Pins

_PULLS: dict[str, dict[str, bool | None]] = {
    "up": {"pull_up": True},
    "down": {"pull_up": False},
    "none": {"pull_up": None, "active_state": False},
}


class Board:
    def __init__(self, pins: Pins, factory: Factory) -> None:
        self._factory = factory
        self._uses = {pin: use for use, pin in pins.uses()}
        self._samples = samples_for(pins.debounce_ms)
        # These levels mean shut or pressed, for the lids in order and then the button.
        self._active = [lid in pins.inverted_lids for lid in range(1, len(pins.lids) + 1)]
        self._active.append(pins.inverted_button)
        self._levels: list[bool] = []
        self._debouncers: list[Debouncer] = []
        self.raw = NO_LIDS  # These lids read shut in the last poll, before the debounce.
        self._lit = NO_LIDS
        self._inverted_leds = frozenset(pins.inverted_leds)
        self._buzzer: Buzzer | None = None
        pull = _PULLS[pins.pull]
        with ExitStack() as self._devices:
            inputs = (*pins.lids, pins.button)
            self._input_pins = [self._claim(InputDevice, pin, **pull).pin for pin in inputs]
            output = partial(self._claim, OutputDevice)
            self._leds: DirectLeds | ShiftedLeds = (
                ShiftedLeds(output, *pins.shift_register)
                if pins.shift_register
                else DirectLeds(output, pins.leds)
            )
            self._leds.show(self._inverted_leds)
            if pins.buzzer is not None:
                self._buzzer = buzzer_on(output(pins.buzzer), factory, pins.buzzer)
            self._devices = self._devices.pop_all()

    def _claim(self, device: Any, pin: int, **options: Any) -> Any:
        try:
            return self._devices.enter_context(device(pin, pin_factory=self._factory, **options))
        except Exception as error:  # The back ends' errors have no common base.
            raise BoxError(_error_message(error, f"GPIO {pin} ({self._uses[pin]})")) from error

    def is_still(self) -> bool:
        """Return whether every input reads as it did in the last poll."""
        return [pin.state for pin in self._input_pins] == self._levels

    def poll(self) -> tuple[Lids, bool]:
        """Take one sample, and return the debounced lids that are down and the button's state."""
        self._levels = [pin.state for pin in self._input_pins]
        samples = list(map(operator.eq, self._levels, self._active))
        self.raw = frozenset(compress(count(1), samples[:-1]))
        if not self._debouncers:
            self._debouncers = [Debouncer(sample, self._samples) for sample in samples]
        *lids, pressed = map(Debouncer.feed, self._debouncers, samples)
        return frozenset(compress(count(1), lids)), pressed

    def light(self, lids: Lids) -> None:
        if lids != self._lit:
            self._leds.show(lids ^ self._inverted_leds)
        self._lit = lids

    def play(self, tune: Tune, now: float) -> None:
        if self._buzzer:
            self._buzzer.play(tune, now)

    def keep_time(self, now: float) -> None:
        """Advance the tune that is playing. Call this at each poll."""
        if self._buzzer:
            self._buzzer.keep_time(now)

    def sound(self, pitch: int | None) -> None:
        """Play one tone until the next call. A pitch of None is silence."""
        if self._buzzer:
            self._buzzer.sound(pitch)

    def close(self) -> None:
        with self._devices:
            self.light(NO_LIDS)
            self.sound(None)
            self.play((), now=0.0)


def _error_message(error: Exception, pin: str) -> str:
    text = str(error).lower()
    if "busy" in text or "in use" in text:
        return (
            f"{pin} is in use: stop the other program (sudo systemctl stop shutbox), "
            "turn off SPI and 1-Wire, or choose another pin in [pins]"
        )
    if isinstance(error, PermissionError) or "no access" in text or "not permitted" in text:
        return f"no permission to use {pin}: {JOIN_GROUP}"
    return f"cannot use {pin} ({error}): choose another pin in [pins]"
