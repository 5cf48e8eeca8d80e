"""Copies the other boxes' tries into this store, while a teacher has a use for them.

A sweep asks each box for those after the last that was copied from it, and saves them all at once.
"""

import math
import sqlite3
from collections import deque
from dataclasses import dataclass
from functools import partial

from shutbox.rules import check_number
from shutbox_firmware.features.records.inquiries import Standing
from shutbox_firmware.link import messages
from shutbox_firmware.link.exchange import Received
from shutbox_firmware.link.room import Room
from shutbox_firmware.link.tasks import Steps, Tasks
from shutbox_firmware.port import Port
from shutbox_firmware.store import tries
from shutbox_firmware.store.tries import TryRow

IN_A_MESSAGE = 200
SWEEP_SECONDS = 5.0
_PATIENCE_SECONDS = 3.0
_DATES_SECONDS = 30.0  # between looks at whether undated tries have been given their date
_ASKED_AT_ONCE = 4  # a simulator's boxes share one processor
_MOST_REPLYING = 4


@dataclass(frozen=True)
class More:
    after: int

    def __post_init__(self) -> None:
        check_number("a try's number", self.after, 0, 2**62)


@dataclass(frozen=True)
class Tries:
    after: int
    up_to: int  # below `after` if the box has since lost or erased its tries
    rows: tuple[TryRow, ...]

    def __post_init__(self) -> None:
        check_number("a try's number", self.up_to, 0, 2**62)
        check_number("the count of tries", len(self.rows), 0, IN_A_MESSAGE)

    @property
    def is_all(self) -> bool:
        return len(self.rows) < IN_A_MESSAGE and self.up_to >= self.after


class Lender:
    """Every linked box has one, pages or none."""

    def __init__(self, port: Port, room: Room, here: str) -> None:
        self._port, self._room, self._here = port, room, here
        self._tasks = Tasks(_MOST_REPLYING)

    def topics(self) -> list[str]:
        return [f"more/{self._here}/+"]

    def receive(self, message: Received, now: float) -> None:
        more = messages.decode(More, message.payload)
        if not message.retained:
            self._tasks.start(self._lend(message.box, more.after))

    def _lend(self, box: str, after: int) -> Steps:
        query = partial(tries.own_after, number=after, most=IN_A_MESSAGE)
        rows, up_to = yield self._port.read(query)
        sent = Tries(after, up_to, tuple(tries.as_sent(row, self._here) for row in rows))
        self._room.publish(f"tries/{box}/{self._here}", messages.encode(sent))

    def step(self, now: float) -> None:
        """It only answers."""


class _Sweep:
    def __init__(self, number: int, boxes: list[str], copied: dict[str, int]) -> None:
        self.number, self.boxes, self.copied = number, boxes, copied
        self.unasked = deque(boxes)
        self.awaited: dict[str, float] = {}  # until when
        self.replies: dict[str, Tries] = {}


class Collector:
    """The console calls `keep_up_for`, `hurry` and `standings` from the pages' thread."""

    def __init__(self, port: Port, room: Room, here: str) -> None:
        self._port, self._room, self._here = port, room, here
        self._tasks = Tasks(most=1, when_done=room.mail.set)
        self._sweep: _Sweep | None = None
        self._begun = 0  # the number of the latest sweep
        self.finished = 0  # and of the latest after which no box had more to send
        self._now, self._due, self._wanted_until = 0.0, -math.inf, -math.inf
        self._outcomes: dict[str, Standing] = {}
        self._dates_due = -math.inf

    def keep_up_for(self, seconds: float) -> None:
        if self._now >= self._wanted_until:
            self._outcomes = {}  # they are out of date
        self._wanted_until = max(self._wanted_until, self._now + seconds)
        self._room.mail.set()

    def hurry(self) -> int:
        """Returns what `finished` will be once every try that is made by now has been asked for."""
        number, self._due = self._begun + 1, -math.inf
        self.keep_up_for(2 * SWEEP_SECONDS)
        return number

    def standings(self) -> dict[str, Standing]:
        def standing(box: str, presence: messages.Presence) -> Standing:
            if box == self._here:
                return "counted"
            if not messages.answers_calls(presence):
                return "too-old"
            return self._outcomes.get(box, "waiting") if presence.online else "off"

        return {box: standing(box, known) for box, known in sorted(self._room.boxes.items())}

    def topics(self) -> list[str]:
        return [f"tries/{self._here}/+"]

    def receive(self, message: Received, now: float) -> None:
        reply, sweep, box = messages.decode(Tries, message.payload), self._sweep, message.box
        if sweep and box in sweep.awaited and reply.after == sweep.copied.get(box, 0):
            del sweep.awaited[box]
            sweep.replies[box] = reply

    def step(self, now: float) -> None:
        self._now = now
        if not self._tasks.are_done:
            return
        if self._sweep:
            self._go_on_with(self._sweep, now)
        elif self._due <= now < self._wanted_until:
            self._due, self._begun = now + SWEEP_SECONDS, self._begun + 1
            self._tasks.start(self._begin())

    def _begin(self) -> Steps:
        where_from = tries.collected
        if self._now >= self._dates_due and self.finished == self._begun - 1:
            where_from = tries.before_the_undated_copies
            self._dates_due = self._now + _DATES_SECONDS
        copied = yield self._port.read(where_from)
        able = [b for b, how in self.standings().items() if how not in ("off", "too-old")]
        self._sweep = _Sweep(self._begun, [box for box in able if box != self._here], copied)

    def _go_on_with(self, sweep: _Sweep, now: float) -> None:
        sweep.awaited = {box: until for box, until in sweep.awaited.items() if now < until}
        while sweep.unasked and len(sweep.awaited) < _ASKED_AT_ONCE:
            box = sweep.unasked.popleft()
            sweep.awaited[box] = now + _PATIENCE_SECONDS
            more = More(sweep.copied.get(box, 0))
            self._room.publish(f"more/{box}/{self._here}", messages.encode(more))
        if not sweep.awaited:
            self._sweep = None
            self._tasks.start(self._finish(sweep))

    def _finish(self, sweep: _Sweep) -> Steps:
        if news := {box: r for box, r in sweep.replies.items() if r.up_to != r.after}:
            yield self._port.edit(partial(_save, replies=news))
        self._outcomes = {box: _outcome(sweep.replies.get(box)) for box in sweep.boxes}
        if "waiting" in self._outcomes.values():
            self._due = -math.inf
        else:
            self.finished = sweep.number


def _outcome(reply: Tries | None) -> Standing:
    return "silent" if not reply else "counted" if reply.is_all else "waiting"


def _save(db: sqlite3.Connection, replies: dict[str, Tries]) -> None:
    for box, reply in replies.items():
        tries.add_copies(db, box, reply.rows, reply.up_to if reply.up_to > reply.after else 0)
    tries.drop_the_oldest_copies(db)
