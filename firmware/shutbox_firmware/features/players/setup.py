"""Gives the menu its suggested head starts, and a linked box the room's roster."""

from shutbox_firmware.features.players import handicaps
from shutbox_firmware.features.players.sharing import Sharing
from shutbox_firmware.runtime.parts import Parts


def attach(parts: Parts) -> None:
    parts.regulars.suggest_head_starts = handicaps.suggested
    if member := parts.member:
        member.add(Sharing(parts.service, member.here, member.publish, wake=member.mail.set))
