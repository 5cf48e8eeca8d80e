"""Gives a box, or a teacher's laptop, its part in a lesson."""

from shutbox_firmware.link.collecting import Collector, Lender
from shutbox_firmware.link.following import Follower
from shutbox_firmware.link.orders import Relay
from shutbox_firmware.link.room import Room
from shutbox_firmware.port import Port


def as_a_box(port: Port, room: Room, here: str) -> Relay:
    relay = Relay(port, room, here, Follower(port, here, wake=room.mail.set))
    for exchange in relay, Lender(port, room, here), Collector(port, room, here):
        room.add(exchange)
    return relay


def as_a_desk(port: Port, room: Room, here: str) -> None:
    room.add(Relay(port, room, here))
    room.add(Collector(port, room, here))
