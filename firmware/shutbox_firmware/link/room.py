"""Listens to a room, and knows how each box in it stands. A laptop needs no more than this."""

import logging
import os
from collections import deque
from collections.abc import Callable
from typing import TypeVar

from shutbox.wording import faults
from shutbox.wording.faults import LinkProblem
from shutbox_firmware.link import messages, wire
from shutbox_firmware.link.exchange import Exchange, Received
from shutbox_firmware.link.messages import Answer, Call, Presence, Progress
from shutbox_firmware.link.online import MOST_BOXES, OnlineBoxes
from shutbox_firmware.link.transport import CannotStart, Listener, Transport
from shutbox_firmware.settings.sections import check_link_name
from shutbox_firmware.workers.worker import Worker

log = logging.getLogger(__name__)
E = TypeVar("E", bound=Exchange)

_MOST_WAITING = 512  # on connecting, each box has several retained messages
_COMPLAINTS_A_MINUTE = 10
RETRY_SECONDS = 2.0


class Room(Worker):
    crash_fault = faults.LINK_FAILED

    def __init__(self, room: str, transport: Transport) -> None:
        super().__init__()
        self.room = room
        # These three are replaced, never changed, so any thread may read them.
        self.boxes: dict[str, Presence] = {}
        self.unconfirmed: frozenset[str] = frozenset()
        self.progress: dict[tuple[str, str], Progress] = {}  # by a box's name and its life
        self.trouble: LinkProblem | None = None
        self.watchers: list[Callable[[], None]] = []
        self._transport = transport
        self._prefix = f"shutbox/{room}/"
        self._caller = os.urandom(8).hex()
        self.online = OnlineBoxes()
        self._inbox: deque[tuple[str, bytes, bool]] = deque(maxlen=_MOST_WAITING)
        self._complaints: deque[float] = deque(maxlen=_COMPLAINTS_A_MINUTE)
        self._started = False
        self._reported: tuple[object, ...] = self.boxes, self.unconfirmed, self.progress, None
        self._exchanges: list[Exchange] = []

    def add(self, exchange: Exchange) -> None:
        """Before the first step. It can send with `publish`, and see the room in `boxes`."""
        self._exchanges.append(exchange)

    def exchange(self, kind: type[E]) -> E:
        """The one of that kind that was added."""
        return next(each for each in self._exchanges if isinstance(each, kind))

    def publish(self, topic: str, payload: bytes) -> None:
        self._publish(topic, payload)

    def _topics(self) -> list[str]:
        return ["progress/+", "box/+", "live/+"]

    def _will(self) -> tuple[str, bytes] | None:
        return None

    def _start(self) -> None:
        others = (topic for each in self._exchanges for topic in each.topics())
        topics = [self._prefix + t for t in (f"answer/{self._caller}/+", *self._topics(), *others)]
        listener = Listener(
            topics, self._on_message, self._on_state, self._will(), self._on_retained
        )
        try:
            self._transport.start(listener)
            self._started = True
        except CannotStart as error:
            self.trouble = error.trouble

    def _on_message(self, topic: str, payload: bytes) -> None:
        self._queue(topic, payload, retained=False)

    def _on_retained(self, topic: str, payload: bytes) -> None:
        self._queue(topic, payload, retained=True)

    def _on_state(self, trouble: LinkProblem | None) -> None:
        self.trouble = trouble
        self._queue("", b"", retained=False)  # in its turn among the messages

    def _queue(self, topic: str, payload: bytes, retained: bool) -> None:
        self._inbox.append((topic, payload[: messages.MOST_BYTES + 1], retained))
        self.mail.set()

    def _publish(self, topic: str, payload: bytes, retain: bool = False) -> None:
        self._transport.publish(self._prefix + topic, payload, retain)

    def step(self, now: float) -> float:
        if not self._started:
            self._start()
        for _ in range(len(self._inbox)):
            topic, payload, retained = self._inbox.popleft()
            if not topic:
                self._connection_changed()
                continue
            try:
                kind, *_, box = topic.removeprefix(self._prefix).split("/")
                check_link_name("a box's name", box)
                exchange = self._exchange_for(kind)
                receive = exchange.receive if exchange else self._receive
                receive(Received(kind, box, payload, retained), now)
            except ValueError as error:
                self._complain(topic, error, now)
        for box, number in self.online.calls_due(now):
            self._publish(f"call/{box}", messages.encode(Call(self._caller, number)))
        self._tell_the_watchers()
        for each in self._exchanges:
            each.step(now)
        return RETRY_SECONDS

    def _exchange_for(self, kind: str) -> Exchange | None:
        listening = (e for e in self._exchanges for t in e.topics() if t.startswith(f"{kind}/"))
        return next(listening, None)

    def _tell_the_watchers(self) -> None:
        news = self.online.presences(), self.online.unconfirmed(), self.progress, self.trouble
        if news != self._reported:
            self.boxes, self.unconfirmed, self._reported = news[0], news[1], news
            for watcher in self.watchers:
                watcher()

    def _complain(self, topic: str, error: BaseException, now: float) -> None:
        if len(self._complaints) < _COMPLAINTS_A_MINUTE or now - self._complaints[0] >= 60:
            self._complaints.append(now)
            log.warning("Dropped a message on %.100r: %.200r", topic, str(error))

    def _connection_changed(self) -> None:
        self.online.connection_changed()

    def _receive(self, message: Received, now: float) -> None:
        if message.kind == "answer":
            answer = messages.decode(Answer, message.payload)
            wire.check_offer(answer.presence.offer)
            self._answered(message.box, answer)
        elif message.payload and message.kind == "progress":
            self._note_progress(message.box, messages.decode(Progress, message.payload))
        elif message.payload:
            presence = messages.decode(Presence, message.payload)
            wire.check_offer(presence.offer)
            # Only the `box` topic has a will, so only it can bring a box into the room.
            if message.kind == "box" or self.online.is_in_life(message.box, presence.life):
                self._claimed(message, presence, now)
        elif message.kind == "box":  # somebody has cleared a box that is gone for good
            self.online.forget(message.box)

    def _note_progress(self, box: str, new: Progress) -> None:
        """It may come before its presence, or from a life that is over, so each life's is kept."""
        known = dict(self.progress)
        old = known.pop((box, new.life), None)
        if not old or new.count > old.count:
            if len(known) >= 2 * MOST_BOXES:
                spare = (key for key in known if not self.online.is_in_life(*key))
                del known[next(spare)]
            self.progress = known | {(box, new.life): new}

    def _claimed(self, message: Received, presence: Presence, now: float) -> None:
        self.online.claimed(message.box, presence, message.retained, now)

    def _answered(self, box: str, answer: Answer) -> None:
        self.online.answered(box, answer.number, answer.presence)

    def close(self) -> None:
        self._transport.close()
