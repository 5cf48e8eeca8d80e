"""Tells a page where the room's hub is, since only the hub's pages can change the records."""

from dataclasses import dataclass

from shutbox.wording.faults import NO_LINK
from shutbox.wording.words import N_, Words
from shutbox_firmware.link.room import Room

NO_HUB = N_(
    "This room has no hub to keep its players, records, competitions and lessons. Add hub = true "
    "to the settings of one box, under [room] or [link], and restart it."
)
HUB_IS_OFF = N_("{hub} is the hub, which keeps the room's records, and it is not answering.")
HUB_HAS_NO_PAGES = N_(
    "{hub} is the hub, which keeps the room's records, and it has no pages. Add listen = true "
    "and a pin to its settings, under [web]."
)
HUB_HAS_NO_PIN = N_(
    "{hub} is the hub, which keeps the room's records, and it has no PIN. Add a pin to its "
    "settings, under [web]."
)
HUB_IS_ELSEWHERE = N_(
    "{hub} is the hub, which keeps the room's records. Its pages are at {address}"
)


@dataclass(frozen=True)
class HubNote:
    text: str
    address: str = ""  # This is the URL of the hub's pages, if they can be opened.
    is_wrong: bool = True


def note_about_the_hub(room: Room, say: Words) -> HubNote | None:
    """Return where to go to change the records, or None on the hub itself."""
    if room.is_hub:
        return None
    name = room.hub
    if name is None or not (hub := room.boxes.get(name)):
        return HubNote(
            say(NO_LINK.sentence, trouble=room.trouble.said(say)) if room.trouble else say(NO_HUB)
        )
    if not (hub.online and hub.address):
        return HubNote(say(HUB_HAS_NO_PAGES if hub.online else HUB_IS_OFF, hub=name))
    text = say(HUB_IS_ELSEWHERE if hub.has_pin else HUB_HAS_NO_PIN, hub=name, address=hub.address)
    return HubNote(text, hub.address, is_wrong=not hub.has_pin)
