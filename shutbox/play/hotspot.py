"""The hotspot is the Wi-Fi that a guest joins to reach the pages."""

import re
from typing import NamedTuple


class Hotspot(NamedTuple):
    name: str
    password: str  # Only the panel may show this, and never a page, a log or a message.
    address: str = ""  # This is the box's own address on the hotspot.

    @property
    def join_code(self) -> str:
        """Return the text of the QR code with which a phone joins the hotspot."""
        return f"WIFI:T:WPA;S:{_escaped(self.name)};P:{_escaped(self.password)};;"


def _escaped(text: str) -> str:
    return re.sub(r'[\\;,:"]', r"\\\g<0>", text)
