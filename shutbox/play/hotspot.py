"""The Wi-Fi that a guest joins to reach the pages."""

import re
from typing import NamedTuple


class Hotspot(NamedTuple):
    name: str
    password: str  # for the panel alone: no page, log or message may have it
    address: str = ""  # of this box, on it

    @property
    def join_code(self) -> str:
        """What a phone's camera takes as an offer to join."""
        return f"WIFI:T:WPA;S:{_escaped(self.name)};P:{_escaped(self.password)};;"


def _escaped(text: str) -> str:
    return re.sub(r'[\\;,:"]', r"\\\g<0>", text)
