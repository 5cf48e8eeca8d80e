"""Follows a report of the Wi-Fi or of the hub, and names its fault."""

from collections.abc import Callable
from pathlib import Path

from shutbox.play.hotspot import Hotspot
from shutbox.referee.view import Fault
from shutbox.wording import faults
from shutbox_firmware.port import Attachment
from shutbox_firmware.system.network_report import Report, read_report

_LOOK_SECONDS = 2.0
_START_SECONDS = 120.0  # the game starts before the network does


class NetworkWatch(Attachment):
    if_it_crashes = faults.NETWORK_WATCH_FAILED

    def __init__(self, folder: Path, if_it_is_silent: Fault) -> None:
        super().__init__()
        self._folder, self._if_it_is_silent = folder, if_it_is_silent
        self._heard_at: float | None = None
        self.hotspot: Hotspot | None = None
        self.on_new_address: Callable[[str], None] = lambda _: None

    def step(self, now: float) -> float:
        report = read_report(self._folder)
        if report or self._heard_at is None:
            self._heard_at = now
        report = report or Report()
        if now - self._heard_at >= _START_SECONDS:
            self.fault = self._if_it_is_silent
        elif report.fault:
            self.fault = faults.NETWORK[report.fault].about(detail=report.detail)
        else:
            self.fault = None
        hotspot = report.hotspot
        if hotspot != self.hotspot:
            self.hotspot, self.wifi = hotspot, hotspot.name if hotspot else ""
            self.on_new_address(hotspot.address if hotspot else "")
        return _LOOK_SECONDS

    def close(self) -> None:
        pass
