"""Parses hosts and ports, as people type them."""

import ipaddress
import re
from typing import NamedTuple

EVERY_NETWORK = "0.0.0.0:8080"
_PAGES_PORT, _MQTT_PORT, _MQTT_TLS_PORT = 8080, 1883, 8883
_WITH_TLS = {"": False, "mqtt": False, "tcp": False, "mqtts": True, "ssl": True, "tls": True}


class Broker(NamedTuple):
    host: str
    port: int
    tls: bool


def broker_from(text: str, tls: bool) -> Broker:
    if "@" in text:  # The text is not repeated, since it may hold a password.
        raise ValueError("broker cannot hold a user or a password: give them as user and password")
    scheme, host, port = _split_address(text)
    if scheme not in _WITH_TLS:
        raise ValueError(f"broker can start with mqtt://, tcp:// or mqtts://, not {scheme:.20}://")
    if not _could_be_a_host(host, port) or not _could_be_a_port(port, least=1):
        raise ValueError(
            f'broker must be a host, such as "192.168.1.9" or "192.168.1.9:1883", not {text!r}'
        )
    tls = tls or _WITH_TLS[scheme]
    return Broker(host, int(port or (_MQTT_TLS_PORT if tls else _MQTT_PORT)), tls)


def listening_place(text: str) -> tuple[str, int]:
    """Return the host and the port that a value of `listen` stands for."""
    scheme, host, port = _split_address(f":{text}" if text.isdecimal() else text)
    host = host or ("0.0.0.0" if port else "")
    if scheme not in ("", "http") or not (_could_be_a_host(host, port) and _could_be_a_port(port)):
        wanted = f'listen must be true, a port, or a host and a port such as "{EVERY_NETWORK}"'
        raise ValueError(wanted if "@" in text else f"{wanted}, not {text!r}")
    return host, int(port or _PAGES_PORT)


def address_warning(text: str) -> str:
    """Return what may be wrong with an address that was accepted, or an empty string."""
    _, host, port = _split_address(text)
    if ":" in host and not _is_ipv6(host):
        return f"has {host}, which is not an IPv6 address"
    if ":" in host and port and "[" not in text:
        return f"is read as port {port} of {host}. Put an IPv6 address in [square brackets]"
    numbers = re.findall(r"\d+", host) if re.fullmatch(r"[\d.]*\.[\d.]*", host) else []
    is_a_name = re.fullmatch(r"([\w-]{1,63}(\.|$))*", host)
    if ":" not in host and (
        not is_a_name or len(numbers) > 4 or any(int(n) > 255 for n in numbers)
    ):
        return f"has {host}, which is not a host's name or address"
    return ""


def _split_address(text: str) -> tuple[str, str, str | None]:
    """Return the scheme, the host and the port."""
    scheme, _, place = text.rpartition("://")
    scheme, place = scheme.strip().lower(), place.strip().removesuffix("/")
    host, colon, port = place.rpartition(":")
    is_only_ipv6 = _is_ipv6(place) and not (_is_ipv6(host) and port.isdecimal())
    if not colon or is_only_ipv6 or place.endswith("]"):
        return scheme, place.strip("[] "), None
    return scheme, host.strip("[] "), port.strip()


def _is_ipv6(text: str) -> bool:
    try:
        ipaddress.IPv6Address(text)
    except ValueError:
        return False
    return True


def _could_be_a_host(host: str, port: str | None) -> bool:
    is_a_mistake = port is None and re.fullmatch(
        r"\d+(\.\d*)?|true|y|yes|on|enabled?", host.lower()
    )
    return not is_a_mistake and bool(_is_ipv6(host) or re.fullmatch(r"[\w.:-]{1,253}", host))


def _could_be_a_port(port: str | None, least: int = 0) -> bool:
    return port is None or (port.isdecimal() and least <= int(port) < 65536)
