"""Asks the other boxes for the sums of their records, on behalf of this box's pages.

A page never waits. It gets what has been heard so far, and its asking keeps that fresh.
"""

import math
import os
import threading
from collections import deque
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple

from shutbox_firmware.features.records.question import Question, Replies
from shutbox_firmware.features.records.replies import Inquiry, Sums
from shutbox_firmware.link import messages
from shutbox_firmware.link.exchange import Publish, Received
from shutbox_firmware.link.room import Room

FRESH_SECONDS = 4.0  # A question is asked no more often than this, however many pages want it.
MOST_WHILE_FRESH = 8  # No more questions than this are asked in that time.
PATIENCE_SECONDS = 10.0
_REPEAT_SECONDS = 1.5
_FORGET_SECONDS = 30.0
_MOST_REMEMBERED = 32

Standing = Literal["counted", "waiting", "silent", "off", "too-old"]


class RoomReplies(NamedTuple):
    replies: Replies
    boxes: dict[str, Standing]  # It has every other box of the room.


@dataclass
class _Asking:
    """This holds one question, and what each box last said to it."""

    is_wanted: bool = True  # A page has wanted it since it was last asked.
    number: int = -1
    asked_at: float = -math.inf
    repeated_at: float = -math.inf
    awaited: dict[str, dict[int, Sums]] = field(default_factory=dict)  # Parts gather here.
    texts: dict[str, str] = field(default_factory=dict)
    silent: set[str] = field(default_factory=set)


class Inquiries:
    def __init__(self, room: Room, here: str, publish: Publish) -> None:
        self.here = here
        self._room, self._publish = room, publish
        self._lock = threading.Lock()
        self._askings: dict[Question, _Asking] = {}  # The most recently wanted is last.
        self._numbers = count(int.from_bytes(os.urandom(4)))  # They differ from an earlier run's.
        self._lately: deque[float] = deque([-math.inf] * MOST_WHILE_FRESH, MOST_WHILE_FRESH)

    @property
    def is_cut_off(self) -> bool:
        return bool(self._room.trouble)

    def heard(self, question: Question) -> RoomReplies:
        """Return the replies that have come so far. Any thread may call this."""
        with self._lock:
            asking = self._askings[question] = self._askings.pop(question, _Asking())
            if len(self._askings) > _MOST_REMEMBERED:
                del self._askings[next(iter(self._askings))]
            asking.is_wanted = True
            boxes = self._standings(asking)
            replies = tuple((box, asking.texts[box]) for box in boxes if boxes[box] == "counted")
        self._room.mail.set()
        return RoomReplies(replies, boxes)

    def _standings(self, asking: _Asking) -> dict[str, Standing]:
        def standing(box: str, presence: messages.Presence) -> Standing:
            if not (presence.online or box in self._room.unconfirmed):
                return "off"
            if not messages.answers_calls(presence):
                return "too-old"
            if box in asking.texts:
                return "counted"
            return "silent" if box in asking.silent else "waiting"

        others = sorted(self._room.boxes.items())
        return {box: standing(box, presence) for box, presence in others if box != self.here}

    def topics(self) -> list[str]:
        return [f"sums/{self.here}/+"]

    def receive(self, message: Received, now: float) -> None:
        part, box = messages.decode(Sums, message.payload), message.box
        with self._lock:
            asking = next((a for a in self._askings.values() if a.number == part.number), None)
            if not asking or box not in asking.awaited:
                return
            parts = asking.awaited[box]
            if any(
                (had.edition, had.parts) != (part.edition, part.parts) for had in parts.values()
            ):
                parts.clear()  # A turn was played between the question and its repeat.
            parts[part.part] = part
            if len(parts) == part.parts:
                asking.texts[box] = "".join(parts[number].text for number in sorted(parts))
                asking.silent.discard(box)
                del asking.awaited[box]

    def step(self, now: float) -> None:
        with self._lock:
            longest_waiting = sorted(self._askings.items(), key=lambda item: item[1].asked_at)
            due = [each for item in longest_waiting if (each := self._inquiry_due(*item, now))]
        for inquiry in due:
            self._publish(f"inquiry/{self.here}", messages.encode(inquiry))

    def _inquiry_due(self, question: Question, asking: _Asking, now: float) -> Inquiry | None:
        age = now - asking.asked_at
        if age >= _FORGET_SECONDS and not asking.is_wanted:
            del self._askings[question]
            return None
        if asking.awaited and age >= PATIENCE_SECONDS:
            asking.silent |= asking.awaited.keys()
            asking.texts = {b: text for b, text in asking.texts.items() if b not in asking.silent}
            asking.awaited = {}
        has_room = now >= self._lately[0] + FRESH_SECONDS
        if asking.is_wanted and not asking.awaited and age >= FRESH_SECONDS and has_room:
            self._ask_afresh(asking, now)
        elif now < asking.repeated_at + _REPEAT_SECONDS:
            return None
        asking.repeated_at = now
        return Inquiry(asking.number, tuple(asking.awaited), *question) if asking.awaited else None

    def _ask_afresh(self, asking: _Asking, now: float) -> None:
        self._lately.append(now)
        able = [b for b, how in self._standings(asking).items() if how not in ("off", "too-old")]
        asking.is_wanted, asking.number, asking.asked_at = False, next(self._numbers), now
        asking.awaited = {box: {} for box in able}
        asking.texts = {box: text for box, text in asking.texts.items() if box in able}
        asking.silent.intersection_update(able)
