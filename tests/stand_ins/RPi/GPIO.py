"""As much of RPi.GPIO as gpiozero uses for polling. It has no edge detection, like kernel 6.6."""

import header

IN, OUT, I2C, SPI, HARD_PWM, SERIAL, UNKNOWN = 1, 0, 42, 41, 43, 40, -1
PUD_OFF, PUD_DOWN, PUD_UP = 20, 21, 22
RISING, FALLING, BOTH = 31, 32, 33
BCM = 11
_pulls = {}


def setmode(mode):
    assert mode == BCM


def setwarnings(on):
    pass


def setup(pin, direction, pull_up_down=PUD_OFF, initial=None):
    if pin in header.busy:
        raise RuntimeError("No access to /dev/mem.  Try running as root!")
    _pulls[pin] = pull_up_down
    (header.outputs.add if direction == OUT else header.outputs.discard)(pin)
    if initial is not None:
        header.levels[pin] = initial


def gpio_function(pin):
    return OUT if pin in header.outputs else IN


def input(pin):
    return int(header.levels.get(pin, _pulls[pin] == PUD_UP))


def output(pin, level):
    if pin not in header.outputs:
        raise RuntimeError("The GPIO channel has not been set up as an OUTPUT")
    if not isinstance(level, int):
        raise ValueError("Value must be an integer/boolean or a list/tuple of integers/booleans")
    header.levels[pin] = level


def cleanup(pin=None):
    header.outputs.difference_update(list(header.outputs) if pin is None else [pin])


class PWM:
    def __init__(self, pin, frequency):
        self.pin, self.frequency = pin, frequency

    def ChangeFrequency(self, frequency):
        self.frequency = frequency

    def ChangeDutyCycle(self, duty):
        header.tones[self.pin] = self.frequency if duty else 0

    start = ChangeDutyCycle

    def stop(self):
        header.tones[self.pin] = 0
