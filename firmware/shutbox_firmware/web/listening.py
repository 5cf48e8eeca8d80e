"""Opens the listening socket, and finds the address at which others reach it."""

import contextlib
import errno
import socket
import threading
import webbrowser

from shutbox_firmware.errors import BoxError
from shutbox_firmware.link.own_addresses import network_addresses as network_addresses

_DEFAULT_PORT = 8000


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        why = "it is in use" if error.errno == errno.EADDRINUSE else error.strerror
        raise BoxError(f"cannot listen on {host}:{port} ({why}): choose another port") from error
    except (TypeError, UnicodeError) as error:  # The socket raises these for a malformed name.
        raise BoxError(f"cannot listen on {host}, which is not a host's name") from error


def url_of(sock: socket.socket, hotspot_address: str = "") -> str:
    """Return the socket's URL, or "" if it listens on every network and the box is on none."""
    host, port = sock.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = hotspot_address or next(network_addresses(), "")
    return url_for(host, port) if host else ""


def url_for(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def listen_here(port: int | None) -> socket.socket:
    """Listen to this computer only. With no port given, try the default and then any free one."""
    if port is None:
        with contextlib.suppress(BoxError):
            return listen("127.0.0.1", _DEFAULT_PORT)
    return listen("127.0.0.1", port or 0)


def listen_on_the_network(port: int | None) -> socket.socket:
    """Listen on every network, at the port that `listen_here` would take.

    Windows and macOS would let it share a port with a program that listens to this computer only.
    """
    with listen_here(port) as free:
        port = free.getsockname()[1]
    return listen("0.0.0.0", port)


def announce(what: str, url: str, open_browser: bool) -> None:
    print(f"{what} is at {url} (Ctrl-C stops it)", flush=True)
    if open_browser:
        # This needs a thread, since a text browser returns only when it is closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
