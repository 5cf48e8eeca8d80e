"""The Wi-Fi and hub services share this code to start, stop and write their reports."""

import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from shutbox.wording import faults
from shutbox.wording.words import ENGLISH
from shutbox_firmware.settings.file import SettingsError, load_settings
from shutbox_firmware.settings.sections import Settings
from shutbox_firmware.system.network_report import Report


class Failure(Exception):
    def __init__(self, fault: str, detail: str = "") -> None:
        """Describe a failure. `fault` is a key of NETWORK, in wording/faults.py."""
        self.report = Report(None, fault, " ".join(detail.split()).rstrip(".")[:120])


class Reporter:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._last: Report | None = None

    def tell(self, report: Report) -> None:
        if report == self._last:
            return
        self._last = report
        report.write(self.folder)
        if report.fault:
            fault = faults.NETWORK[report.fault].about(detail=report.detail)
            print(faults.sentence_of(fault, ENGLISH), flush=True)


def run_as_a_unit(serve: Callable[[Settings, Reporter], None]) -> None:
    """Run `serve` with the settings file that argv names. SIGTERM runs every `finally`."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        settings = load_settings(sys.argv[1])
    except SettingsError as error:  # The game shows the error, and retrying would not help.
        print(error)
    else:
        serve(settings, Reporter(Path(os.environ["RUNTIME_DIRECTORY"])))
