"""Lets linked boxes share the date."""

from shutbox_firmware.features.clock.date_sharing import Dates
from shutbox_firmware.runtime.parts import Parts


def attach(parts: Parts) -> None:
    if member := parts.member:
        member.add(Dates(parts.service.clock, member.here, member.publish))
