"""Brings a teacher's orders to every box of a room, and tells the console which have them.

An order is all that is wanted, and never a step towards it, so any may be lost, repeated or late.
The one with the highest clock holds. Every box passes it on to any other that lacks it, so one that
was off catches up even when the console has gone.
"""

import math
import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from shutbox.rules import CLASSIC, Flips, check_number
from shutbox_firmware.features.classroom import lessons
from shutbox_firmware.features.classroom.lessons import Group, Held, Lesson
from shutbox_firmware.link import messages
from shutbox_firmware.link.exchange import Received
from shutbox_firmware.link.room import Room
from shutbox_firmware.link.tasks import Steps, Tasks
from shutbox_firmware.port import Port

LESSON_SECONDS, PAUSE_SECONDS = 4 * 3600, 30 * 60
WATCH_SECONDS = 60.0  # after the console's page last asked
CUT_OFF_SECONDS = 20.0  # a box that cannot hear "carry on" must not stay paused
_CONSOLE_REPEATS_SECONDS, _BOX_REPEATS_SECONDS, _REPLY_SECONDS = 1.5, 5.0, 1.0
_SETTLED = ("", "started")  # in any other state a box is asked again, as its next heed may be lost


@dataclass(frozen=True)
class Pause:
    clock: int = 0
    is_on: bool = False

    def __post_init__(self) -> None:
        check_number("a pause's clock", self.clock, 0, 2**62)


@dataclass(frozen=True)
class Orders:
    """With the seconds that each has left, since boxes need not agree on the time."""

    lesson: Lesson
    lesson_seconds: int
    pause: Pause
    pause_seconds: int

    def __post_init__(self) -> None:
        check_number("a lesson's seconds", self.lesson_seconds, 0, LESSON_SECONDS)
        check_number("a pause's seconds", self.pause_seconds, 0, PAUSE_SECONDS)


@dataclass(frozen=True)
class Heed:
    """The clocks of the orders that a box holds, and what it has made of the lesson."""

    lesson: int
    pause: int
    state: str = ""  # see following.py
    key: str = ""  # of the group that it has started


@dataclass(frozen=True)
class _LastReply:
    heed: Heed
    life: str  # a box that has been started again has lost its pause


# Given the lesson, and whether it may still be started. Returns a heed's state and key.
Follow = Callable[[Lesson, bool, float], tuple[str, str]]


def _next_clock(clock: int) -> int:
    """A random part keeps two consoles from choosing the same."""
    return max(clock, int(time.time() * 1e6)) + 1 + int.from_bytes(os.urandom(2))


class Relay:
    """Holds the newest orders and passes them on. A box also has them carried out, by `follow`.

    The console calls `start`, `end`, `pause` and `watch` from the pages' thread.
    """

    def __init__(self, port: Port, room: Room, here: str, follow: Follow | None = None) -> None:
        self._port, self._room, self._here, self._follow = port, room, here, follow
        self._lock = threading.Lock()
        self._tasks = Tasks(most=1, when_done=room.mail.set)
        self._held, self._kept = Held(), Held()
        self._ends: float | None = None  # by the steady clock, unless it came from the store
        self._is_loaded = False
        self._pause, self._pause_until = Pause(), -math.inf
        self._heard: dict[str, _LastReply] = {}
        self._send_at: dict[str, float] = {}  # to each box that is behind
        self._said, self._said_at, self._is_asked = Heed(0, 0), -math.inf, False
        self._now = self._connected_at = self._store_at = 0.0
        self._watched_until = -math.inf

    @property
    def lesson(self) -> Lesson | None:
        """The one that is on."""
        return self._held.lesson if self._lesson_seconds and self._held.lesson.groups else None

    @property
    def is_paused(self) -> bool:
        is_in_touch = self._now < self._connected_at + CUT_OFF_SECONDS
        return self._pause.is_on and self._pause_seconds > 0 and is_in_touch

    def heed_of(self, box: str) -> Heed | None:
        """The last that it gave, however long ago."""
        heard = self._heard.get(box)
        return heard.heed if heard else None

    def has_the_orders(self, box: str) -> bool:
        heard, presence = self._heard.get(box), self._room.boxes.get(box)
        if not (heard and presence and heard.life == presence.life):
            return False
        return (heard.heed.lesson, heard.heed.pause) == (self._held.lesson.clock, self._pause.clock)

    def watch(self) -> None:
        """The console's page is open."""
        self._watched_until = self._now + WATCH_SECONDS
        self._room.mail.set()

    def start(
        self, number: int, rounds: int, groups: tuple[Group, ...], flips: Flips = CLASSIC.flips
    ) -> None:
        """Given the lesson that is on, it restarts only the groups that differ."""
        with self._lock:
            on, clock = self.lesson, _next_clock(self._held.lesson.clock)
            goes_on = on and (on.number, on.rounds, on.flips) == (number, rounds, flips)
            sitting = on.sitting if on and goes_on else clock
            lesson = Lesson(clock, sitting, number, rounds, groups, flips)
            self._hold(lesson, LESSON_SECONDS)
        if sitting == clock:
            self.pause(False)
        self._send_at_once()

    def end(self) -> None:
        with self._lock:
            clock = _next_clock(self._held.lesson.clock)
            self._hold(Lesson(clock), LESSON_SECONDS)
        self.pause(False)

    def pause(self, is_on: bool) -> None:
        with self._lock:
            self._pause = Pause(_next_clock(self._pause.clock), is_on)
            self._pause_until = self._now + PAUSE_SECONDS
        self._send_at_once()

    def _hold(self, lesson: Lesson, seconds: int) -> None:
        """By the steady clock too, so that putting the date right does not end the lesson."""
        self._ends = self._port.clock.steady() + seconds
        self._held = Held(lesson, self._port.clock.time() + seconds)

    def _send_at_once(self) -> None:
        self._send_at = {}
        self.watch()

    @property
    def _lesson_seconds(self) -> int:
        """How long it has left. 0 if the date has been put far back, since it cannot be told."""
        clock, ends = self._port.clock, self._ends
        left = int(self._held.until - clock.time() if ends is None else ends - clock.steady())
        return min(left, LESSON_SECONDS) if 0 < left < 2 * LESSON_SECONDS else 0

    @property
    def _pause_seconds(self) -> int:
        return int(min(max(0, self._pause_until - self._now), PAUSE_SECONDS))

    def topics(self) -> list[str]:
        return [f"orders/{self._here}/+", "heed/+"]

    def receive(self, message: Received, now: float) -> None:
        if message.retained or message.box == self._here:
            return
        if message.kind == "heed":
            self._note(message.box, messages.decode(Heed, message.payload))
            return
        orders, self._now, self._is_asked = messages.decode(Orders, message.payload), now, True
        with self._lock:
            if orders.lesson.clock > self._held.lesson.clock:
                self._hold(orders.lesson, orders.lesson_seconds)
            if orders.pause.clock > self._pause.clock:
                self._pause, self._pause_until = orders.pause, now + orders.pause_seconds
        if orders.lesson.clock < self._held.lesson.clock or orders.pause.clock < self._pause.clock:
            self._send_to([message.box])

    def _note(self, box: str, heed: Heed) -> None:
        if presence := self._room.boxes.get(box):
            self._heard[box] = _LastReply(heed, presence.life)

    def _take(self, held: Held) -> None:
        with self._lock:
            if held.lesson.clock > self._held.lesson.clock:
                self._held, self._ends = held, None

    def step(self, now: float) -> None:
        self._now = now
        if not self._room.trouble:
            self._connected_at = now
        if self._tasks.are_done and now >= self._store_at:
            self._keep_the_store_alike(now)
        if self._follow:
            self._say_how_it_stands(self._follow, now)
        if now < self._watched_until:
            self._repeat(now, first_after=0, then_every=_CONSOLE_REPEATS_SECONDS)
        elif self._lesson_seconds or self._pause_seconds:
            self._repeat(now, first_after=_BOX_REPEATS_SECONDS, then_every=_BOX_REPEATS_SECONDS)

    def _keep_the_store_alike(self, now: float) -> None:
        if not self._is_loaded or self._kept.lesson.clock < self._held.lesson.clock:
            self._store_at = now + _BOX_REPEATS_SECONDS  # if the disk fails
            self._tasks.start(self._save(self._held) if self._is_loaded else self._load())

    def _load(self) -> Steps:
        for held in (yield self._port.read(partial(lessons.latest, most=1))):
            self._kept = held
            self._take(held)
        self._is_loaded, self._store_at = True, 0

    def _save(self, held: Held) -> Steps:
        yield self._port.edit(partial(lessons.keep, held=held))
        self._kept, self._store_at = held, 0

    def _say_how_it_stands(self, follow: Follow, now: float) -> None:
        lesson = self._held.lesson
        # With no date, a lesson that was read from the store may be yesterday's.
        is_recent = self._ends is not None or self._port.clock.is_trusted()
        may_start = bool(self._lesson_seconds) and is_recent
        state, key = follow(lesson, may_start, now) if lesson.clock else ("", "")
        heed = Heed(lesson.clock, self._pause.clock, state, key)
        self._note(self._here, heed)
        if heed != self._said or (self._is_asked and now >= self._said_at + _REPLY_SECONDS):
            self._said, self._said_at, self._is_asked = heed, now, False
            self._room.publish(f"heed/{self._here}", messages.encode(heed))

    def _repeat(self, now: float, first_after: float, then_every: float) -> None:
        behind = [
            box
            for box, presence in self._room.boxes.items()
            if presence.online and messages.answers_calls(presence) and box != self._here
            if not self.has_the_orders(box) or self._heard[box].heed.state not in _SETTLED
        ]
        send_at = {box: self._send_at.get(box, now + first_after) for box in behind}
        due = [box for box in behind if now >= send_at[box]]
        self._send_at = send_at | dict.fromkeys(due, now + then_every)
        if due:
            self._send_to(due)

    def _send_to(self, boxes: list[str]) -> None:
        orders = Orders(self._held.lesson, self._lesson_seconds, self._pause, self._pause_seconds)
        payload = messages.encode(orders)
        for box in boxes:
            self._room.publish(f"orders/{box}/{self._here}", payload)
