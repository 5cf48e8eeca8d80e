"""How the Wi-Fi's and the hub's programs tell the game, which cannot ask from its sandbox."""

import json
from dataclasses import astuple, dataclass
from pathlib import Path

from shutbox.play.hotspot import Hotspot

WIFI, HUB = "shutbox-wifi", "shutbox-hub"  # each unit, and its folder in /run


@dataclass(frozen=True)
class Report:
    hotspot: Hotspot | None = None  # that the box is making, or has joined
    fault: str = ""  # a key of NETWORK, in wording/faults.py
    detail: str = ""

    def write(self, folder: Path) -> None:
        draft = folder / "report.new"
        draft.write_text(json.dumps(astuple(self)))
        draft.replace(folder / "report.json")


def read_report(folder: Path) -> Report | None:
    """None unless the program is running: systemd takes its folder away when it stops."""
    try:
        hotspot, fault, detail = json.loads((folder / "report.json").read_bytes())
        return Report(hotspot and Hotspot(*hotspot), fault, detail)
    except (OSError, ValueError, TypeError):
        return None
