"""Gives a box, or a teacher's laptop, its part in a lesson."""

from shutbox_firmware.features.classroom.collecting import Collector, Lender
from shutbox_firmware.features.classroom.following import Follower
from shutbox_firmware.features.classroom.orders import Relay
from shutbox_firmware.link.room import Room
from shutbox_firmware.port import Port
from shutbox_firmware.runtime.parts import Parts


def attach(parts: Parts) -> None:
    if not (room := parts.member):
        return
    port, here = parts.service, room.here
    relay = Relay(port, room, here, Follower(port, here, wake=room.mail.set))
    for exchange in relay, Lender(port, room, here), Collector(port, room, here):
        room.add(exchange)
    port.is_paused = lambda: relay.is_paused


def as_a_desk(port: Port, room: Room, here: str) -> None:
    room.add(Relay(port, room, here))
    room.add(Collector(port, room, here))
