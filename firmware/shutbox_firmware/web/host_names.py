"""Decides which host names the box answers to.

Another site can point a name of its own at the box, and so reach it through a guest's browser.
Nobody outside the network can do that with any of the names that are accepted here.
"""

import contextlib
import socket
from collections.abc import Iterable
from pathlib import Path

RESOLV_CONF = Path("/etc/resolv.conf")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# These are reserved by RFCs 2606, 6762, 8375 and 9476 or by ICANN, or are used by home routers.
_PRIVATE_ENDINGS = (
    ".local", ".lan", ".home", ".home.arpa", ".internal", ".intranet", ".private", ".corp",
    ".localdomain", ".localhost", ".test", ".example", ".invalid", ".alt",
)  # fmt: skip


def is_our_name(host: str, more_hosts: Iterable[str]) -> bool:
    """Return whether the box answers to `host`, which must be in lower case with no port."""
    host, full_name = host.removesuffix("."), socket.gethostname().lower()
    name = full_name.partition(".")[0]
    if host in (*_LOOPBACK, name, full_name, *(more.lower().rstrip(".") for more in more_hosts)):
        return True
    first, _, domain = host.partition(".")
    return first == name and (host.endswith(_PRIVATE_ENDINGS) or domain in _search_domains())


def _search_domains() -> list[str]:
    """Read the DNS search domains afresh, since the network may come up after the box does."""
    domains = []
    with contextlib.suppress(OSError):
        for line in RESOLV_CONF.read_text(errors="replace").lower().splitlines():
            match line.partition("#")[0].split():
                case ["search" | "domain", *names]:
                    domains += [name.strip(".") for name in names]
    return domains
