"""Gives the menu its suggested head starts."""

from shutbox_firmware.features.players import handicaps
from shutbox_firmware.runtime.parts import Parts


def attach(parts: Parts) -> None:
    parts.regulars.suggest_head_starts = handicaps.suggested
