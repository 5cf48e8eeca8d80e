"""A room's hub runs Mosquitto, and tells the other boxes where to find it."""

import base64
import errno
import hashlib
import os
import select
import shutil
import socket
import subprocess
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from shutbox_firmware.link import beacon
from shutbox_firmware.settings.network import HUB_USER
from shutbox_firmware.settings.sections import RoomSettings, Settings
from shutbox_firmware.system.network_report import Report
from shutbox_firmware.system.reporting import Failure, Reporter, run_as_a_unit

EVERY_NETWORK, PORT = "0.0.0.0", 1883
_RETRY_SECONDS, _OTHER_HUB_SECONDS, _POLL_SECONDS = 5.0, 30.0, 1.0
# This is Mosquitto's default. It checks a login on the thread that serves the room.
_HASH_ROUNDS = 101


def password_line(password: str) -> str:
    """Return a line as mosquitto_passwd writes it. Running that would expose the password."""
    salt = os.urandom(12)
    hashed = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, _HASH_ROUNDS)
    salt_text, hash_text = (base64.b64encode(part).decode() for part in (salt, hashed))
    return f"{HUB_USER}:$7${_HASH_ROUNDS}${salt_text}${hash_text}\n"


def _configure(folder: Path, password: str) -> Path:
    """Write Mosquitto's configuration. It stores nothing, since the boxes resend everything."""
    passwords, config = folder / "passwords", folder / "mosquitto.conf"
    passwords.touch(0o600)
    passwords.write_text(password_line(password))
    lines = [
        f"listener {PORT} {EVERY_NETWORK}",
        "allow_anonymous false",
        f"password_file {passwords}",
        "max_packet_size 66000",
        "set_tcp_nodelay true",
        "connection_messages false",
        "log_timestamp false",
        "user root",  # This means whoever started it, and in the unit that is not root.
    ]
    config.write_text("\n".join(lines) + "\n")
    return config


@contextmanager
def _mosquitto(folder: Path, password: str) -> Iterator[subprocess.Popen[str]]:
    """Start Mosquitto, and yield its process once it accepts connections."""
    program = shutil.which("mosquitto") or shutil.which("mosquitto", path="/usr/sbin")
    if not program:
        raise Failure("hub-missing", "mosquitto")
    command = [program, "-c", str(_configure(folder, password))]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, errors="replace") as process:
        try:
            assert process.stderr
            error = "Mosquitto did not start"
            for line in process.stderr:
                if line.rstrip().endswith(" running"):
                    break
                error = line.partition("Error: ")[2] or error
            else:
                is_taken = "already in use" in error
                raise Failure("port-taken", str(PORT)) if is_taken else Failure("hub-failed", error)
            # It would stall if its pipe filled up, and any guest can make it complain.
            threading.Thread(target=_drain, args=(process,), daemon=True).start()
            yield process
        finally:
            process.kill()


def _drain(process: subprocess.Popen[str]) -> None:
    try:
        deque(process.stderr or (), maxlen=0)
    except ValueError:  # The pipe has been closed.
        return


@contextmanager
def _beacon_socket() -> Iterator[socket.socket]:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
        try:
            sock.bind((EVERY_NETWORK, beacon.PORT))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise Failure("port-taken", str(beacon.PORT)) from error
            raise
        sock.setblocking(False)
        yield sock


class RoomHub:
    def __init__(self, room: RoomSettings, reporter: Reporter) -> None:
        self._password, self._reporter = room.password or "", reporter
        self._beacon = beacon.Beacon(room.plain_name, self._password)
        self._other_hub = ""  # This is the address of any other hub of this room.
        self.stopping = threading.Event()

    def run(self) -> None:
        threading.Thread(target=self._watch_for_another_hub, daemon=True).start()
        while not self.stopping.is_set():
            try:
                self._serve()
            except Failure as failure:
                self._reporter.tell(failure.report)
            except OSError as error:
                self._reporter.tell(Failure("hub-failed", str(error)).report)
            self.stopping.wait(_RETRY_SECONDS)

    def _serve(self) -> None:
        folder = self._reporter.folder
        with _mosquitto(folder, self._password) as broker, _beacon_socket() as sock:
            while not self.stopping.is_set():
                if broker.poll() is not None:
                    raise Failure("hub-failed", "Mosquitto has stopped")
                other = self._other_hub
                self._reporter.tell(Report(None, "two-hubs", other) if other else Report())
                if select.select([sock], [], [], _POLL_SECONDS)[0]:
                    self._beacon.answer(sock, PORT)

    def _watch_for_another_hub(self) -> None:
        """Watch for a second hub, since copied settings would silently split the room."""
        while not self.stopping.is_set():
            hubs = (heard for heard in self._beacon.ask() if heard.is_genuine)
            self._other_hub = next((hub.host for hub in hubs if hub.life != self._beacon.life), "")
            self.stopping.wait(_OTHER_HUB_SECONDS)


def serve(settings: Settings, reporter: Reporter) -> None:
    if settings.room.hub:
        RoomHub(settings.room, reporter).run()


if __name__ == "__main__":
    run_as_a_unit(serve)
