"""What [wifi] and [room] come to, when they are taken together with the rest of the file."""

import hashlib
import socket
from dataclasses import replace
from pathlib import Path
from typing import Literal

from shutbox.play.hotspot import Hotspot
from shutbox_firmware.settings.sections import MAX_WIFI_NAME_BYTES, LinkSettings, Settings

MACHINE_ID = Path("/etc/machine-id")
HUB_USER = "shutbox"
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
    name = name.encode()[:MAX_WIFI_NAME_BYTES].decode(errors="ignore")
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


def check_network(settings: Settings, says_hotspot: bool) -> Settings:
    """Return the settings with the network's warnings added. Raise ValueError if they clash."""
    _check_together(settings)
    warnings = _warnings(settings)
    if settings.wifi.name and not (says_hotspot or settings.room.name):
        warnings.append("[wifi] name is for the box's own hotspot. To join a network, use Imager.")
    return replace(settings, warnings=(*settings.warnings, *warnings))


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


def _warnings(settings: Settings) -> list[str]:
    wifi, room, role = settings.wifi, settings.room, wifi_role(settings)
    warnings = []
    if room.name and settings.link.room not in (LinkSettings.room, room.plain_name):
        warnings.append("[link] room is not used, since [room] has a name.")
    if role == "off":
        if wifi.hotspot != "off":
            warnings.append("[wifi] needs the password of the hub's hotspot, for this box to join.")
        return warnings
    if not (settings.web.listen or room.name or settings.link.broker):
        warnings.append("[wifi] hotspot leads to no pages until [web] has listen = true.")
    if len(hotspot_of(settings).join_code.encode()) > _LONGEST_COARSE_CODE:
        warnings.append("[wifi] name and password are so long that their QR code is hard to scan.")
    return warnings
