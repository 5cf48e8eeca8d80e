"""This mock of a Pi's clock has its own date, and never changes the computer's."""

import os
import time
from collections.abc import Callable

from shutbox_firmware.store.dates import Clock, Module, Source


class MockClock(Clock):
    """Like a Pi with no network and no clock module, this loses the time that it is off."""

    def __init__(self, unix_time: float | None = None) -> None:
        self._ticks: Callable[[], float] = lambda: 0.0
        self._booted_at = 0.0
        self._origin = time.time() if unix_time is None else unix_time
        self._source: Source = "unknown"
        self._zone = ""

    def switch_on(self, ticks: Callable[[], float]) -> None:
        """Simulate a boot. `ticks` returns the box's time in seconds, which may be virtual."""
        self._origin, self._source = self.time(), "unknown"
        self._ticks, self._booted_at = ticks, ticks()
        self.boot = os.urandom(8).hex()

    def source(self) -> Source:
        return self._source

    def module(self) -> Module:
        return "none"

    def time(self) -> float:
        return self._origin + self.steady()

    def steady(self) -> float:
        return self._ticks() - self._booted_at

    def origin(self) -> float:
        return self._origin

    def zone(self) -> str:
        return self._zone

    def set(self, unix_time: float, zone: str = "") -> None:
        """Set the time. The zone is only recorded, since applying it would affect the process."""
        self._zone = zone or self._zone
        if self._source != "network":
            self.jump(unix_time, "given")

    def jump(self, unix_time: float, source: Source) -> None:
        self._origin, self._source = unix_time - self.steady(), source
