"""Has a box do what the teacher's lesson asks of it: take its group, or let the last one go."""

import os
import sqlite3
from functools import partial

from shutbox.play import lessons, seating
from shutbox.play.lineup import Guest
from shutbox_firmware.features.classroom.lessons import Group, Lesson
from shutbox_firmware.features.classroom.orders import Orders
from shutbox_firmware.link import messages
from shutbox_firmware.link.exchange import Exchange, Received
from shutbox_firmware.link.member import Member
from shutbox_firmware.link.tasks import OneTask, Steps, waiting_for
from shutbox_firmware.port import Port
from shutbox_firmware.store import players

CUT_OFF_SECONDS = 20.0  # A box that cannot hear "carry on" must not stay paused.


class Follower(Exchange):
    def __init__(self, port: Port, member: Member) -> None:
        self._port, self._member = port, member
        self._task = OneTask(when_done=member.mail.set)
        self._orders = Orders()
        self._hub_seen_at = 0.0
        self._tried: object = None  # It tries a group again only once the roster has changed.

    @property
    def is_paused(self) -> bool:
        return self._orders.is_paused

    def topics(self) -> list[str]:
        return ["orders/+"]

    def receive(self, message: Received, now: float) -> None:
        # The orders may come before the status that says which box is the hub, or that it is on.
        if message.box != self._member.here and self._member.hub in (message.box, None):
            self.take(messages.decode(Orders, message.payload))
            self._hub_seen_at = now

    def take(self, orders: Orders) -> None:
        self._orders = orders

    def step(self, now: float) -> None:
        if self._member.hub in self._member.online:
            self._hub_seen_at = now
        elif now >= self._hub_seen_at + CUT_OFF_SECONDS:
            self._orders = Orders()
        box, lesson = self._port.snapshot(), self._orders.lesson
        group, has = lesson.group_at(self._member.here), box.game.assignment
        key = lesson.key_of(group) if group else ""
        if not (lesson.clock and self._task.is_free(now)):
            return
        if has and has.key == key:
            return
        if not (group and self._orders.may_start):
            if has:
                self._task.start(waiting_for(partial(self._port.request, lessons.dismissed)), now)
        elif not box.game.fixture and self._tried != (key, box.edits):
            self._task.start(self._take(lesson, group, box.edits), now)

    def _take(self, lesson: Lesson, group: Group, edits: int) -> Steps:
        key = lesson.key_of(group)
        guests = yield self._port.read(partial(_guests_in, group=group))
        if guests:
            about = str(lesson.sitting), key, lesson.number, lesson.rounds, group.level
            dealt, match_key = lessons.Group(*about, guests, lesson.flips), os.urandom(8).hex()
            yield self._port.request(lambda game: lessons.assigned(game, dealt, match_key))
            return
        self._tried = key, edits
        if guests is not None:  # They have all been erased.
            yield self._port.request(lessons.dismissed)


def _guests_in(db: sqlite3.Connection, group: Group) -> tuple[Guest, ...] | None:
    """Return the children who are not erased, or None while the roster lacks any of them."""
    people = players.by_ids(db, group.children)
    if not all(person or players.is_erased(db, id_) for id_, person in people.items()):
        return None
    guests: list[Guest] = []
    for person in dict.fromkeys(filter(None, people.values())):
        guests.append(Guest(seating.name_among(person, (g.name for g in guests)), person.id))
    return tuple(guests)
