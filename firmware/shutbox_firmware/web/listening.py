"""Where the box listens, and the address that others reach it by."""

import contextlib
import errno
import socket
import sys
import threading
from pathlib import Path

from shutbox_firmware.errors import BoxError

_USUAL_PORT = 8000
_SIOCGIFADDR = 0x8915


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        why = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise BoxError(f"cannot listen on {host}:{port} ({why}): choose another port") from error
    except (TypeError, UnicodeError) as error:  # how the socket refuses a name that is not one
        raise BoxError(f"cannot listen on {host}, which is not a host's name") from error


def url_of(sock: socket.socket) -> str:
    """Empty while the box listens on every network and is on none."""
    host, port = sock.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = next((own for own in _own_addresses() if not own.startswith("127.")), "")
    return url_for(host, port) if host else ""


def url_for(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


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


def listen_here(port: int | None) -> socket.socket:
    """For this computer only: on that port, or else the usual one, or else any."""
    if port is None:
        with contextlib.suppress(BoxError):
            return listen("127.0.0.1", _USUAL_PORT)
    return listen("127.0.0.1", port or 0)


def announce(what: str, url: str, open_browser: bool) -> None:
    print(f"{what} is at {url} (Ctrl-C stops it)", flush=True)
    if open_browser:
        import webbrowser

        # In a thread, since a text browser returns only when it is closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
