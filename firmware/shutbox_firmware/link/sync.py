"""Brings the hub what each box has played, and each box what the hub has decided.

Both ways work alike. A reader asks for what follows its cursor in the other's outbox. It is
answered at once, and again as soon as there is more. Only a batch that follows the cursor is taken,
so any message may be lost or repeated.
"""

import math
import sqlite3
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from shutbox.play import naming
from shutbox_firmware.link import messages
from shutbox_firmware.link.exchange import Exchange, Received
from shutbox_firmware.link.member import Member
from shutbox_firmware.link.tasks import OneTask, Steps
from shutbox_firmware.port import Port
from shutbox_firmware.store import batches, room, wiping
from shutbox_firmware.store.batches import Batch
from shutbox_firmware.store.outbox import Cursor

# A reader asks again this often, if it is unanswered and if it is up to date.
_RETRY_SECONDS, _CHECK_SECONDS = 2.0, 10.0
# After it starts, a hub waits this long to hear who is there, and then for a box that is silent.
_HELLO_SECONDS, _PATIENCE_SECONDS = 0.5, 10.0


@dataclass(frozen=True)
class Fetch:
    after: Cursor


@dataclass
class _Reading:
    """This is how far this store has got with asking one peer."""

    about: tuple[object, ...]  # Whenever this changes, the peer is asked afresh.
    ask_at: float = -math.inf
    has_caught_up: bool = False


class Sync(Exchange):
    def __init__(self, port: Port, member: Member) -> None:
        self._port, self._member = port, member
        self._task = OneTask(when_done=member.mail.set)
        self._peers: dict[str, room.Peer] = {}  # This is as the store had them when last read.
        self._read_after: object = None
        self._reading: dict[str, _Reading] = {}
        self._batches: dict[str, Batch] = {}  # These have come, and are still to be taken.
        self._fetches: dict[str, Cursor] = {}  # These are still to be answered.
        self._waiting: dict[str, Cursor] = {}  # These readers have everything, and wait for more.
        self._ready_for: int | None = None  # This is the store's count of replacements.
        self._begun: tuple[int, float] | None = None
        self._progress_at = -math.inf

    @property
    def is_ready(self) -> bool:
        """Return whether this is the hub, and has got back whatever a restore may have lost."""
        member = self._member
        return member.hub == member.here and self._ready_for == self._port.snapshot().replacements

    def behind(self) -> list[str]:
        """Return the peers that are on, and have more to send. Any thread may call this."""
        return [name for name, each in self._reading.items() if not each.has_caught_up]

    def topics(self) -> list[str]:
        return [f"fetch/{self._member.here}/+", f"batch/{self._member.here}/+"]

    def receive(self, message: Received, now: float) -> None:
        if message.kind == "fetch":
            after = messages.decode(Fetch, message.payload).after
            if message.box in self._member.boxes:
                self._fetches[message.box] = after
        elif message.box in self._reading:
            self._batches[message.box] = messages.decode(Batch, message.payload)

    def _partners(self) -> dict[str, str]:
        """Return the session of each peer that is on. A box that has a twin has none."""
        member, hub = self._member, self._member.hub
        return {
            name: box.session
            for name, box in member.online.items()
            if not member.twin and box.is_hub != member.is_hub and hub in (name, member.here)
        }

    def step(self, now: float) -> None:
        if not self._task.is_free(now):
            return
        box, partners = self._port.snapshot(), self._partners()
        saved = box.saved
        may_answer = self.is_ready or not self._member.is_hub
        readers = partners if may_answer else {}
        # A throw changes nothing that is sent.
        changes = box.edits, saved.match, saved.tried, saved.under_way, readers
        if self._batches:
            taken, self._batches = self._batches, {}
            self._task.start(self._take(taken, now), now)
        elif self._member.name and (changes != self._read_after or readers.keys() & self._fetches):
            self._task.start(self._read_and_answer(changes, readers), now)
        else:
            self._ask(partners, now)
            self._see_if_ready(box.replacements, now)

    def _ask(self, partners: dict[str, str], now: float) -> None:
        reading = {}
        for name, session in partners.items():
            peer = self._peers.get(name, room.Peer())
            about = session, self._member.connections, peer.fetched, peer.wipe
            old = self._reading.get(name)
            reading[name] = each = old if old and old.about == about else _Reading(about)
            if now >= each.ask_at:
                each.ask_at = now + _RETRY_SECONDS
                self._member.publish(f"fetch/{name}/{self._member.here}", Fetch(peer.fetched))
        self._reading = reading

    def _see_if_ready(self, replacements: int, now: float) -> None:
        if self._ready_for == replacements:
            return
        if not self._begun or self._begun[0] != replacements:
            self._begun, self._reading = (replacements, now), {}
        waited = now - max(self._begun[1], self._progress_at)
        is_alone = not self._member.name
        has_everything = not self.behind() and self._reading.keys() >= self._peers.keys()
        has_heard = now >= self._begun[1] + _HELLO_SECONDS and not self._member.trouble
        if is_alone or (has_everything and has_heard) or waited >= _PATIENCE_SECONDS:
            self._ready_for = replacements
            self._member.mail.set()

    def _read_and_answer(self, changes: object, readers: Collection[str]) -> Steps:
        asked = {name: self._fetches.pop(name) for name in readers if name in self._fetches}
        waiting = {name: cursor for name, cursor in self._waiting.items() if name in readers}

        def read(db: sqlite3.Connection) -> tuple[dict[str, room.Peer], dict[str, Batch]]:
            news = {name: c for name, c in waiting.items() if batches.has_news(db, name, c)}
            answers = {n: batches.batch_for(db, n, c) for n, c in (news | asked).items()}
            return room.peers(db), answers

        self._peers, answers = yield self._port.read(read)
        self._read_after = changes
        for name, batch in answers.items():
            self._member.publish(f"batch/{name}/{self._member.here}", batch)
            self._waiting.pop(name, None)
            if batch.up_to == batch.after:
                self._waiting[name] = batch.after

    def _take(self, taken: dict[str, Batch], now: float) -> Steps:
        for name, batch in taken.items():
            wipe, obeyed = batch.sender.wipe, self._peers.get(name, room.Peer()).wipe
            if wipe and wipe != obeyed and not self._member.is_hub:
                yield self._port.request(naming.without_records)
                key = self._port.snapshot().game.match.key
                yield self._port.edit(partial(wiping.obey, hub=name, wipe=wipe, key=key))
                return
        were_taken = yield self._port.edit(
            lambda db: [name for name, batch in taken.items() if batches.take(db, name, batch)]
        )
        for name in were_taken:
            if not taken[name].is_all:
                self._progress_at = now
            elif taken[name].up_to == taken[name].after and (each := self._reading.get(name)):
                each.has_caught_up, each.ask_at = True, now + _CHECK_SECONDS
