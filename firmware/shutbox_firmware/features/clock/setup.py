"""Lets linked boxes share the date."""

from shutbox_firmware.features.clock.date_sharing import DateSharing
from shutbox_firmware.runtime.parts import Parts


def attach(parts: Parts) -> None:
    if (member := parts.member) and member.name:
        member.add(DateSharing(parts.service.clock, member.here, member.publish))
