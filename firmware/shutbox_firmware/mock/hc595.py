"""This is a mock of two chained 74HC595 shift registers, from the datasheet's function table."""

from collections.abc import Sequence
from typing import Any


class Chain:
    def __init__(self, leds: Sequence[Any], data: Any, clock: Any, latch: Any, enable: Any) -> None:
        self._data, self._clock, self._latch, self._enable = data, clock, latch, enable
        self._leds = leds
        # The chips power up with arbitrary bits.
        self._shifted, self._stored = 0b1010_0110_1101_1011, 0b0101_1101_0011_0110
        self._clock_was = self._latch_was = False
        for pin in clock, latch, enable:
            pin.watcher = self._react

    def _react(self) -> None:
        if self._latch.state and not self._latch_was:
            self._stored = self._shifted
        if self._clock.state and not self._clock_was:
            self._shifted = (self._shifted << 1 | bool(self._data.state)) & 0xFFFF
        self._clock_was, self._latch_was = self._clock.state, self._latch.state
        # Unless the Pi drives it low, the pull-up on OE holds the outputs off.
        enabled = self._enable.function == "output" and not self._enable.state
        for bit, led in enumerate(self._leds):
            if led.state != (high := enabled and bool(self._stored >> bit & 1)):
                led.wire(high)
