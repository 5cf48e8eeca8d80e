"""A tune is played on the piezo either by the game loop or by lgpio."""

import contextlib
from typing import Any

from gpiozero import Factory, OutputDevice

# Each note is a pitch in hertz, or None for a rest, and its length in seconds.
Tune = tuple[tuple[int | None, float], ...]

_REST_HERTZ = 100


class Buzzer:
    """This buzzer sets the pitch at each poll. A new tune, even an empty one, stops the last."""

    def __init__(self, output: OutputDevice) -> None:
        # The pin is used directly, so that it is a plain low output between notes.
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
        """Play one tone until the next call. A pitch of None is silence."""
        if pitch != self._pitch:
            self._pin.frequency = pitch
            self._pin.state = 0.5 if pitch else False
            self._pitch = pitch


class LgpioBuzzer(Buzzer):
    """This buzzer gives lgpio the whole tune, with a count of cycles for each note.

    lgpio's thread looks for new work only every 20 ms. A note that was started and stopped by the
    clock would lose up to that much, which is the whole of the shortest note.
    """

    def __init__(self, output: OutputDevice, factory: Factory, gpio: int) -> None:
        import lgpio

        super().__init__(output)
        self._lgpio: Any = lgpio
        self._line = factory._handle, gpio  # gpiozero cannot ask for a number of cycles.

    def play(self, tune: Tune, now: float) -> None:
        with contextlib.suppress(self._lgpio.error):  # Stopping a tune that has ended is an error.
            self._lgpio.tx_pwm(*self._line, 0, 0)
        self._lgpio.gpio_write(*self._line, 0)
        for pitch, seconds in tune:  # lgpio's queue holds ten notes.
            hertz, duty = (pitch, 50) if pitch else (_REST_HERTZ, 0)
            self._lgpio.tx_pwm(*self._line, hertz, duty, 0, max(1, round(hertz * seconds)))

    def keep_time(self, now: float) -> None:
        pass


def buzzer_on(output: OutputDevice, factory: Factory, gpio: int) -> Buzzer:
    is_lgpio = hasattr(factory, "chip")
    return LgpioBuzzer(output, factory, gpio) if is_lgpio else Buzzer(output)
