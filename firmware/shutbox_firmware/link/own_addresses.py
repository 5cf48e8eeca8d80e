"""The addresses that this computer has."""

import contextlib
import socket
import sys
from collections.abc import Iterator
from pathlib import Path

INTERFACES, ROUTES = Path("/sys/class/net"), Path("/proc/net/route")
_SIOCGIFADDR = 0x8915
_BEYOND_THE_ROUTER = ("203.0.113.1", 9)  # set aside by RFC 5737, so it is on no local network
_SELF_ASSIGNED = "169.254."  # what an adapter that is on no network gives itself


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
