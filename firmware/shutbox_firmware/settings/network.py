"""What [wifi] and [room] come to, when they are taken together with the rest of the file."""

import socket
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Literal

from shutbox.play.hotspot import Hotspot
from shutbox_firmware.settings.sections import LONGEST_WIFI_NAME, LinkSettings, Settings

MACHINE_ID = Path("/etc/machine-id")
HUB_USER = "shutbox"
MADE_PASSWORD_LENGTH = 10
_LONGEST_COARSE_CODE = 53  # bytes, in a QR code that gets two of the panel's pixels to a module

WifiRole = Literal["off", "always", "fallback", "join"]


def wifi_role(settings: Settings) -> WifiRole:
    """Only its hub makes a room's hotspot, so the other boxes can have the same lines."""
    if settings.room.name and not settings.room.hub:
        return "join" if settings.wifi.password else "off"
    return settings.wifi.hotspot


def wifi_name(settings: Settings) -> str:
    name = settings.wifi.name or settings.room.name or _serial_name()
    return name.encode()[:LONGEST_WIFI_NAME].decode(errors="ignore")


def link_to_the_hub(settings: Settings) -> LinkSettings:
    """With no broker, since the hub has to be looked for."""
    return LinkSettings(
        room=settings.room.name or "",
        name=settings.link.name or _serial_name(),
        user=HUB_USER,
        password=settings.room.password,
    )


def _serial_name() -> str:
    """Not the host name, which is the same on every card that one Imager has written."""
    try:
        identity = MACHINE_ID.read_bytes()
    except OSError:
        identity = socket.gethostname().encode()
    return f"Box {1000 + zlib.crc32(identity) % 9000}"


def opens_something_else(public: str, settings: Settings) -> bool:
    """Whether a guest who is told this would know one of the file's secrets."""
    secrets = settings.web.pin, settings.room.password, settings.link.password
    return _plain(public) in (_plain(secret) for secret in secrets if secret)


def _plain(text: str) -> str:
    return text.strip().casefold()


def settled(settings: Settings) -> Settings:
    """With its doubts among the warnings. Raises ValueError if the sections contradict."""
    _check(settings)
    doubts = []
    if settings.wifi.password and opens_something_else(settings.wifi.password, settings):
        settings = replace(settings, wifi=replace(settings.wifi, password=None))
        doubts.append("[wifi] password is not used: guests see it, so it must be one of its own.")
    doubts += _doubts(settings)
    return replace(settings, warnings=(*settings.warnings, *doubts))


def _check(settings: Settings) -> None:
    if settings.room.name and settings.link.broker:
        raise ValueError("a box is in a [room] or has a [link] broker, and not both")
    names = settings.wifi.name, settings.room.name
    if any(name and opens_something_else(name, settings) for name in names):
        raise ValueError("a name under [wifi] or [room] is public, so it cannot be a secret too")


def _doubts(settings: Settings) -> list[str]:
    wifi, room, role = settings.wifi, settings.room, wifi_role(settings)
    doubts = []
    if room.name and settings.link.room not in (LinkSettings.room, room.name):
        doubts.append("[link] room is not used, since [room] has a name.")
    if role == "off" and wifi.hotspot != "off":
        doubts.append("[wifi] needs the password of the hub's hotspot, for this box to join it.")
    elif role == "off" and (wifi.name or wifi.password):
        doubts.append("[wifi] name and password are not used while hotspot is off.")
    if role != "off" and not (settings.web.listen or room.name or settings.link.broker):
        doubts.append("[wifi] hotspot leads to no pages until [web] has listen = true.")
    hotspot = Hotspot(wifi_name(settings), wifi.password or "x" * MADE_PASSWORD_LENGTH)
    if role != "off" and len(hotspot.join_code.encode()) > _LONGEST_COARSE_CODE:
        doubts.append("[wifi] name and password are so long that their QR code is hard to scan.")
    return doubts
