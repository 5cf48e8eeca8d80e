"""The game polls the Wi-Fi's or the hub's report, and shows any fault in it."""

from collections.abc import Callable
from pathlib import Path

from shutbox.play.hotspot import Hotspot
from shutbox.referee.view import Fault
from shutbox.wording import faults
from shutbox_firmware.port import Attachment
from shutbox_firmware.system.network_report import Report, read_report

_POLL_SECONDS = 2.0
_START_SECONDS = 120.0  # The game starts before the network does.


class NetworkWatch(Attachment):
    crash_fault = faults.NETWORK_WATCH_FAILED

    def __init__(self, folder: Path, no_report_fault: Fault) -> None:
        super().__init__()
        self._folder, self._no_report_fault = folder, no_report_fault
        self._reported_at: float | None = None
        self.hotspot: Hotspot | None = None
        self.on_new_address: Callable[[str], None] = lambda _: None

    def step(self, now: float) -> float:
        report = read_report(self._folder)
        if report or self._reported_at is None:
            self._reported_at = now
        report = report or Report()
        if now - self._reported_at >= _START_SECONDS:
            self.fault = self._no_report_fault
        elif report.fault:
            self.fault = faults.NETWORK[report.fault].about(detail=report.detail)
        else:
            self.fault = None
        hotspot = report.hotspot
        if hotspot != self.hotspot:
            self.hotspot, self.wifi = hotspot, hotspot.name if hotspot else ""
            self.on_new_address(hotspot.address if hotspot else "")
        return _POLL_SECONDS

    def close(self) -> None:
        pass
