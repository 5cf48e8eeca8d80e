"""Lets a box that has pages or a link run a competition, and play in one."""

from shutbox_firmware.features.competitions.scheduler import Scheduler
from shutbox_firmware.runtime.parts import Parts


def attach(parts: Parts) -> None:
    if parts.member or parts.has_pages:
        parts.service.attach(Scheduler(parts.service, parts.member))
