"""Lets a restore reach a box that is running."""

from shutbox_firmware.features.backup import handover
from shutbox_firmware.runtime.parts import Parts


def attach(parts: Parts) -> None:
    handover.serve_for(parts.service.saver)
