"""The worker that looks out for competitions. Until one is on, it loads nothing and sleeps."""

import sqlite3
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial

from shutbox.wording import faults
from shutbox_firmware.errors import BoxError
from shutbox_firmware.features.competitions import duties, night_store
from shutbox_firmware.features.competitions.duties import Duties, Open
from shutbox_firmware.features.competitions.reports import Report
from shutbox_firmware.link import messages
from shutbox_firmware.link.exchange import Received
from shutbox_firmware.link.member import Member
from shutbox_firmware.link.room import Room
from shutbox_firmware.port import Attachment, Port
from shutbox_firmware.workers.worker import NEVER

_STEP_SECONDS = 1.5
_MOST_WAITING = 256


@dataclass(frozen=True)
class _Found:
    mark: night_store.Mark
    ids: tuple[str, ...]
    nights: list[Open]


def _look(db: sqlite3.Connection, last: _Found | None) -> _Found:
    mark = night_store.mark_of(db)
    ids = last.ids if last and last.mark == mark else night_store.open_ids(db)
    if not ids:
        return _Found(mark, ids, [])
    return _Found(mark, ids, duties.read(db, ids))


class Scheduler(Attachment):
    crash_fault = faults.COMPETITION_FAILED

    def __init__(self, port: Port, member: Member | None) -> None:
        super().__init__()
        self._port, self._member = port, member
        self.here = member.here if member else ""
        self._inbox: deque[tuple[str, Report]] = deque(maxlen=_MOST_WAITING)
        self._found: _Found | None = None
        self._looking: Future[_Found] | None = None
        self._must_look = True
        self._seen = port.snapshot()
        self._duties: Duties | None = None
        port.subscribe(self._note)
        if member:
            member.add(_Reports(self))

    def _note(self) -> None:
        """On the game loop. With no competition on, a casual match's throws cost no look."""
        before, box = self._seen, self._port.snapshot()
        self._seen, changes = box, box.revision - before.revision
        is_only_a_throw = changes == 1 and box.saved is not before.saved and box.saved.under_way
        if changes and (self._duties or not is_only_a_throw):
            self._must_look = True
            self.mail.set()

    def step(self, now: float) -> float:
        try:
            found = self._up_to_date()
        except BoxError:  # the saver says what is wrong with the store
            self._must_look = True
            return _STEP_SECONDS
        if not found:
            return NEVER
        if not (found.nights or self._port.snapshot().game.fixture):
            self._duties = None
            return NEVER
        if not self._duties:
            self._duties = Duties(self._port, self._send, self.mail.set, now)
        for _ in range(len(self._inbox)):
            self._duties.heard.note(*self._inbox.popleft(), now)
        self._duties.step(found.nights, self.here, online_in(self._member), now)
        return _STEP_SECONDS

    def _up_to_date(self) -> _Found | None:
        """None while the store is being read."""
        if self._looking and self._looking.done():
            looked, self._looking = self._looking, None
            self._found = None if looked.cancelled() else looked.result()
        if self._must_look and not self._looking:
            self._must_look = False
            self._looking = self._port.read(partial(_look, last=self._found))
            self._looking.add_done_callback(lambda _: self.mail.set())
        return None if self._looking else self._found

    def _send(self, organiser: str, report: object) -> None:
        assert self._member
        self._member.publish(f"report/{organiser}/{self.here}", messages.encode(report))

    def take(self, box: str, report: Report) -> None:
        """From the link's thread."""
        self._inbox.append((box, report))
        self.mail.set()

    def close(self) -> None:
        """All that it has done is in the store already."""


def online_in(room: Room | None) -> frozenset[str]:
    boxes = room.boxes if room else {}
    return frozenset(name for name, box in boxes.items() if box.online)


class _Reports:
    """The link's side of the scheduler."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler

    def topics(self) -> list[str]:
        return [f"report/{self._scheduler.here}/+"]

    def receive(self, message: Received, now: float) -> None:
        report = messages.decode(Report, message.payload)
        if not message.retained:
            self._scheduler.take(message.box, report)

    def step(self, now: float) -> None:
        """The scheduler sends, from its own thread."""
