"""The notifier tells systemd that the box is up and alive. Outside systemd it does nothing."""

import logging
import math
import os
import socket

log = logging.getLogger(__name__)


class Notifier:
    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._interval = int(os.environ.get("WATCHDOG_USEC", 0)) / 4e6 or math.inf
        self._due = -math.inf if address else math.inf
        self._failing = False

    def alive(self, now: float) -> None:
        """Ping the watchdog if a ping is due. Call this from the loop that must not hang."""
        if now < self._due:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sock:
                sock.sendto(b"READY=1\nWATCHDOG=1", socket.MSG_DONTWAIT, self._address)
            self._due, self._failing = now + self._interval, False
        except OSError as error:
            if not self._failing:
                log.warning("Cannot notify systemd: %s", error)
            self._due, self._failing = now + min(self._interval, 1), True
