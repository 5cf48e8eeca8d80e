"""The LEDs are wired either straight to the pins or through shift registers."""

from collections.abc import Callable, Sequence

from gpiozero import OutputDevice

from shutbox.moves import NO_LIDS
from shutbox.variants import Lids


class DirectLeds:
    def __init__(self, output: Callable[..., OutputDevice], pins: Sequence[int]) -> None:
        self._leds = [output(pin) for pin in pins]

    def show(self, lids: Lids) -> None:
        for lid, led in enumerate(self._leds, 1):
            led.value = lid in lids


class ShiftedLeds:
    """Two 74HC595s are chained. LEDs 1 to 8 are on the first one's QA to QH."""

    def __init__(
        self, output: Callable[..., OutputDevice], data: int, clock: int, latch: int, enable: int
    ) -> None:
        self._data, self._clock, self._latch = output(data), output(clock), output(latch)
        # The chips power up at random. A pull-up keeps their outputs off until they are cleared.
        self.show(NO_LIDS)
        output(enable, active_high=False, initial_value=True)

    def show(self, lids: Lids) -> None:
        for lid in range(16, 0, -1):
            self._data.value = lid in lids
            self._clock.on()
            self._clock.off()
        self._latch.on()
        self._latch.off()
