"""The two ways to play a tune on the piezo."""

import contextlib
from typing import Any

from gpiozero import Factory, OutputDevice

Tune = tuple[tuple[int | None, float], ...]  # pitch in hertz, or a rest, and seconds

_REST_HERTZ = 100


class Buzzer:
    """Changes the pin's pitch at each poll. A new tune, even an empty one, cuts off the last."""

    def __init__(self, output: OutputDevice) -> None:
        # The bare pin, so that it is a plain low output between notes.
        self._pin = output.pin
        self._pitch: int | None = None
        self._tune: Tune = ()
        self._since = 0.0

    def play(self, tune: Tune, now: float) -> None:
        self._tune, self._since = tune, now
        self.keep_time(now)

    def keep_time(self, now: float) -> None:
        ends = self._since
        for pitch, seconds in self._tune:
            ends += seconds
            if now < ends:
                self.sound(pitch)
                return
        self.sound(None)

    def sound(self, pitch: int | None) -> None:
        """Until it is told otherwise."""
        if pitch != self._pitch:
            self._pin.frequency = pitch
            self._pin.state = 0.5 if pitch else False
            self._pitch = pitch


class LgpioBuzzer(Buzzer):
    """Hands lgpio the whole tune, with the cycles of each note counted.

    lgpio's thread looks for new work only every 20 ms. A note that was started and stopped by the
    clock would lose up to that much, which is all of a tick.
    """

    def __init__(self, output: OutputDevice, factory: Factory, gpio: int) -> None:
        import lgpio

        super().__init__(output)
        self._lgpio: Any = lgpio
        self._line = factory._handle, gpio  # gpiozero has no way to ask for a number of cycles

    def play(self, tune: Tune, now: float) -> None:
        with contextlib.suppress(self._lgpio.error):  # it is an error to stop what has ended
            self._lgpio.tx_pwm(*self._line, 0, 0)
        self._lgpio.gpio_write(*self._line, 0)
        for pitch, seconds in tune:  # its queue holds ten
            hertz, duty = (pitch, 50) if pitch else (_REST_HERTZ, 0)
            self._lgpio.tx_pwm(*self._line, hertz, duty, 0, max(1, round(hertz * seconds)))

    def keep_time(self, now: float) -> None:
        pass


def buzzer_on(output: OutputDevice, factory: Factory, gpio: int) -> Buzzer:
    is_lgpio = hasattr(factory, "chip")
    return LgpioBuzzer(output, factory, gpio) if is_lgpio else Buzzer(output)
