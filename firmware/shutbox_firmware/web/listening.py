"""Where the box listens, and the address that others reach it by."""

import contextlib
import errno
import socket
import threading
import webbrowser

from shutbox_firmware.errors import BoxError
from shutbox_firmware.link.own_addresses import network_addresses as network_addresses

_USUAL_PORT = 8000


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        why = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise BoxError(f"cannot listen on {host}:{port} ({why}): choose another port") from error
    except (TypeError, UnicodeError) as error:  # how the socket refuses a name that is not one
        raise BoxError(f"cannot listen on {host}, which is not a host's name") from error


def url_of(sock: socket.socket, on_the_hotspot: str = "") -> str:
    """Empty while the box listens on every network and is on none."""
    host, port = sock.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = on_the_hotspot or next(network_addresses(), "")
    return url_for(host, port) if host else ""


def url_for(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def listen_here(port: int | None) -> socket.socket:
    """For this computer only: on that port, or else the usual one, or else any."""
    if port is None:
        with contextlib.suppress(BoxError):
            return listen("127.0.0.1", _USUAL_PORT)
    return listen("127.0.0.1", port or 0)


def listen_on_the_network(port: int | None) -> socket.socket:
    """On every network, at the port that `listen_here` would take.

    Windows and macOS would let it share a port with a program that listens to this computer only.
    """
    with listen_here(port) as free:
        port = free.getsockname()[1]
    return listen("0.0.0.0", port)


def announce(what: str, url: str, open_browser: bool) -> None:
    print(f"{what} is at {url} (Ctrl-C stops it)", flush=True)
    if open_browser:
        # In a thread, since a text browser returns only when it is closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
