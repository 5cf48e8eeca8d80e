"""The game reads a Pi's clock from its sandbox, and asks system/clock_setter.py to set it."""

import math
import socket
import time
from contextlib import suppress
from pathlib import Path

from shutbox_firmware.store.dates import DAY_SECONDS, Clock, Module, Source

# These paths are relative to the root. Everything in /run is lost when the power goes.
NETWORK_TIME = "run/systemd/timesync/synchronized"
SOCKET = "run/shutbox-clock.socket"
SOURCE, MODULE, HANDLED = (f"run/shutbox-clock/{note}" for note in ("source", "module", "handled"))
_LOCAL_TIME = "etc/localtime"
_BOOT_ID = "proc/sys/kernel/random/boot_id"
_SOURCES: tuple[Source, ...] = ("module", "given")
_MODULES: tuple[Module, ...] = ("none", "stopped", "running")


class PiClock(Clock):
    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self.boot = self._read(_BOOT_ID) or str(time.time())
        self._module_due_at = -math.inf
        self._request = self._zone = ""

    def _read(self, name: str) -> str:
        try:
            return (self._root / name).read_text(errors="replace").strip()
        except OSError:
            return ""

    def source(self) -> Source:
        with suppress(OSError):
            if (self._root / NETWORK_TIME).exists():
                return "network"
        noted = self._read(SOURCE)
        return next((source for source in _SOURCES if source == noted), "unknown")

    def module(self) -> Module:
        noted = self._read(MODULE)
        return next((module for module in _MODULES if module == noted), "unknown")

    def steady(self) -> float:
        return time.monotonic()  # It counts from the boot, so it survives a service restart.

    def origin(self) -> float:
        return self.time() - self.steady()

    def zone(self) -> str:
        with suppress(OSError):
            zone = str((self._root / _LOCAL_TIME).readlink()).rpartition("zoneinfo/")[2]
            if zone != self._zone:
                time.tzset()
                self._zone = zone
        return self._zone

    def set(self, unix_time: float, zone: str = "") -> None:
        """Ask for the clock to be set.

        The request holds the time of the boot, which stays true however long the setter takes to
        start.
        """
        request = f"{unix_time - self.steady():.3f} {zone}".strip()
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            sender.setblocking(False)
            sender.sendto(request.encode(), str(self._root / SOCKET))
        self._request = request

    def is_being_set(self) -> bool:
        return self._request not in ("", self._read(HANDLED))

    def keep_the_module_right(self) -> None:
        """Copy the network time to the clock module, once a day."""
        if self.steady() >= self._module_due_at and self.source() == "network":
            self._module_due_at = self.steady() + DAY_SECONDS
            if self.module() != "none":
                with suppress(OSError):  # Without the setter installed, there is no module.
                    self.set(self.time())
