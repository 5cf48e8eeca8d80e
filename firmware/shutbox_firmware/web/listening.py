"""Where the box listens, and the address that others reach it by."""

import contextlib
import errno
import socket
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

from shutbox_firmware.errors import BoxError

INTERFACES, ROUTES = Path("/sys/class/net"), Path("/proc/net/route")
_USUAL_PORT = 8000
_SIOCGIFADDR = 0x8915
_BEYOND_THE_ROUTER = ("203.0.113.1", 9)  # set aside by RFC 5737, so it is on no local network
_SELF_ASSIGNED = "169.254."  # what an adapter that is on no network gives itself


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
        host = next(network_addresses(), "")
    return url_for(host, port) if host else ""


def url_for(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def network_addresses() -> Iterator[str]:
    """This computer's own, the likeliest first: it may also have a VPN's, or a container's."""
    seen = set()
    for address in _from_linux() if sys.platform == "linux" else _from_any_system():
        if address not in seen and not address.startswith(("127.", "0.")):
            seen.add(address)
            yield address


def _from_linux() -> Iterator[str]:
    if sys.platform == "linux":
        import fcntl

        # Not if_nameindex(): it needs netlink, which the service's sandbox forbids.
        names = sorted(path.name for path in INTERFACES.iterdir())
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
            for name in *_interfaces_to_a_router(), *names:
                with contextlib.suppress(OSError):
                    answer = fcntl.ioctl(sock, _SIOCGIFADDR, name.encode().ljust(40, b"\0"))
                    yield socket.inet_ntoa(answer[20:24])


def _interfaces_to_a_router() -> list[str]:
    try:
        routes = [line.split() for line in ROUTES.read_text().splitlines()]
    except OSError:  # the service's sandbox hides it
        return []
    return [name for name, destination, *_ in routes if destination == "00000000"]


def _from_any_system() -> Iterator[str]:
    with contextlib.suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
        sock.connect(_BEYOND_THE_ROUTER)  # sends nothing: the system only picks an interface
        yield sock.getsockname()[0]
    # For a network with no router. It comes last, since a Mac can take seconds over it.
    with contextlib.suppress(OSError, UnicodeError):
        _, _, addresses = socket.gethostbyname_ex(socket.gethostname())
        yield from sorted(addresses, key=lambda address: address.startswith(_SELF_ASSIGNED))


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
        import webbrowser

        # In a thread, since a text browser returns only when it is closed.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
