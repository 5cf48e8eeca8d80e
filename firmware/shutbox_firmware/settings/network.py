"""What [wifi] and [room] come to, when they are taken together with the rest of the file."""

import hashlib
import re
import socket
from dataclasses import replace
from pathlib import Path
from typing import Literal

from shutbox.play.hotspot import Hotspot
from shutbox_firmware.settings.sections import (
    LinkSettings,
    RoomSettings,
    Settings,
    WifiSettings,
    check_link_name,
)

MACHINE_ID = Path("/etc/machine-id")
HUB_USER = "shutbox"
LONGEST_WIFI_NAME = 32  # in bytes
_PLAIN_LETTERS = "acdefhjkprstuvxy34"  # none is wide, or is taken for another on the panel
_MADE_PASSWORD_LENGTH = 10
_LONGEST_COARSE_CODE = 53  # bytes, in a QR code that gets two of the panel's pixels to a module

WifiRole = Literal["off", "always", "fallback", "join"]


def wifi_role(settings: Settings) -> WifiRole:
    """Only its hub makes a room's hotspot, so the other boxes can have the same lines."""
    if settings.room.name and not settings.room.hub:
        return "join" if settings.wifi.password else "off"
    return settings.wifi.hotspot


def hotspot_of(settings: Settings) -> Hotspot:
    """The one that this box makes or joins."""
    name = settings.wifi.name or settings.room.name or _made_name()
    name = name.encode()[:LONGEST_WIFI_NAME].decode(errors="ignore")
    return Hotspot(name, settings.wifi.password or _made_password())


def link_to_the_hub(settings: Settings) -> LinkSettings:
    """With no broker, since the hub has to be looked for."""
    return LinkSettings(
        room=settings.room.plain_name,
        name=settings.link.name or _made_name(),
        user=HUB_USER,
        password=settings.room.password,
    )


def _made_name() -> str:
    """Not the host name, which is the same on every card that one Imager has written."""
    return f"Box {1000 + int.from_bytes(_of_this_machine('name')) % 9000}"


def _made_password() -> str:
    numbers = _of_this_machine("password")[:_MADE_PASSWORD_LENGTH]
    return "".join(_PLAIN_LETTERS[number % len(_PLAIN_LETTERS)] for number in numbers)


def _of_this_machine(purpose: str) -> bytes:
    """The same at every start, with nothing to save. One purpose's tells nothing of another's."""
    try:
        identity = MACHINE_ID.read_bytes()  # random, from the card's first boot
    except OSError:  # a laptop, whose hotspot is only simulated
        identity = socket.gethostname().encode()
    return hashlib.sha256(f"shutbox {purpose} ".encode() + identity).digest()


def settled(settings: Settings, says_hotspot: bool) -> Settings:
    """With its doubts among the warnings. Raises ValueError if they are wrong."""
    _check_wifi(settings.wifi)
    _check_room(settings.room)
    _check_together(settings)
    doubts = _doubts(settings)
    if settings.wifi.name and not (says_hotspot or settings.room.name):
        doubts.append("[wifi] name is for the box's own hotspot. To join a network, use Imager.")
    return replace(settings, warnings=(*settings.warnings, *doubts))


def _check_wifi(wifi: WifiSettings) -> None:
    name = wifi.name or ""
    if not name.isprintable() or len(name.encode()) > LONGEST_WIFI_NAME:
        raise ValueError(
            f"[wifi] name can have {LONGEST_WIFI_NAME} plain letters at most, or fewer with accents"
        )
    if wifi.password is not None and not re.fullmatch("[ -~]{8,63}", wifi.password):
        raise ValueError("[wifi] password must be 8 to 63 characters, with no accents, tabs or £")
    if wifi.country is not None and not re.fullmatch("[A-Z]{2}", wifi.country):
        raise ValueError('[wifi] country must be two letters, such as "GB" or "US"')


def _check_room(room: RoomSettings) -> None:
    if room == RoomSettings():
        return
    if not (room.name and room.password):
        raise ValueError("[room] needs a name and a password, which are the same on every box")
    check_link_name("[room] name", room.plain_name)
    if not (8 <= len(room.password) <= 64 and room.password.isprintable()):
        raise ValueError("[room] password must be 8 to 64 characters, with no tabs or line breaks")


def _check_together(settings: Settings) -> None:
    if settings.room.name and settings.link.broker:
        raise ValueError("a box is in a [room] or has a [link] broker, and not both")
    shown = {"[wifi] name": settings.wifi.name, "[room] name": settings.room.name}
    if wifi_role(settings) != "off" or settings.wifi.password:
        shown["[wifi] password"] = hotspot_of(settings).password
    secrets = {
        "[room] password": settings.room.password,
        "[link] password": settings.link.password,
        "[web] pin": settings.web.pin,
    }
    for public_key, public in shown.items():
        for secret_key, secret in secrets.items():
            if public and secret and public.strip().casefold() == secret.strip().casefold():
                raise ValueError(f"{secret_key} must differ from {public_key}, which guests see")


def _doubts(settings: Settings) -> list[str]:
    wifi, room, role = settings.wifi, settings.room, wifi_role(settings)
    doubts = []
    if room.name and settings.link.room not in (LinkSettings.room, room.plain_name):
        doubts.append("[link] room is not used, since [room] has a name.")
    if role == "off":
        if wifi.hotspot != "off":
            doubts.append("[wifi] needs the password of the hub's hotspot, for this box to join.")
        return doubts
    if not (settings.web.listen or room.name or settings.link.broker):
        doubts.append("[wifi] hotspot leads to no pages until [web] has listen = true.")
    if len(hotspot_of(settings).join_code.encode()) > _LONGEST_COARSE_CODE:
        doubts.append("[wifi] name and password are so long that their QR code is hard to scan.")
    return doubts
