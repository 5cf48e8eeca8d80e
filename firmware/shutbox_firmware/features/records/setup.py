"""Lets linked boxes ask each other about their records."""

from shutbox_firmware.features.records.inquiries import Inquiries
from shutbox_firmware.features.records.replies import Replier
from shutbox_firmware.runtime.parts import Parts


def attach(parts: Parts) -> None:
    if member := parts.member:
        member.add(Inquiries(member, member.here, member.publish))
        member.add(Replier(parts.service, member.here, member.publish, wake=member.mail.set))
