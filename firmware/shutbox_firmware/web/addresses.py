"""Where the box listens, and the address that others reach it by."""

import contextlib
import errno
import socket
import sys
from pathlib import Path

from shutbox_firmware.errors import BoxError

_SIOCGIFADDR = 0x8915


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        why = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise BoxError(f"cannot listen on {host}:{port} ({why}): choose another port") from error


def url_of(sock: socket.socket) -> str:
    """Empty while the box listens on every network and is on none."""
    host, port = sock.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = next((own for own in _own_addresses() if not own.startswith("127.")), "")
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/" if host else ""


def _own_addresses() -> list[str]:
    found = []
    if sys.platform == "linux":
        import fcntl

        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
            # Not if_nameindex(): it needs netlink, which the service's sandbox forbids.
            for path in sorted(Path("/sys/class/net").iterdir()):
                with contextlib.suppress(OSError):
                    answer = fcntl.ioctl(sock, _SIOCGIFADDR, path.name.encode().ljust(40, b"\0"))
                    found.append(socket.inet_ntoa(answer[20:24]))
    return found
