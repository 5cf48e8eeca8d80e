"""Gives a linked box its part in a lesson, and the hub the teacher's."""

from shutbox_firmware.features.classroom.following import Follower
from shutbox_firmware.features.classroom.orders import Teacher
from shutbox_firmware.runtime.parts import Parts


def attach(parts: Parts) -> None:
    if not ((member := parts.member) and member.name):
        return
    follower = Follower(parts.service, member)
    if member.is_hub:
        member.add(Teacher(parts.service, member, follower.take))
    member.add(follower)
    parts.service.is_paused = lambda: follower.is_paused
