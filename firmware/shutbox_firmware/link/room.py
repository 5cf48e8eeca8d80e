"""Listens to a room, and knows how each box in it stands. A laptop needs no more than this."""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from shutbox_firmware.errors import BoxError
from shutbox_firmware.link import messages
from shutbox_firmware.link.messages import Presence
from shutbox_firmware.link.transport import Listener, Transport
from shutbox_firmware.settings import check_link_name
from shutbox_firmware.worker import Worker

log = logging.getLogger(__name__)

MOST_BOXES = 64
_MOST_WAITING = 256
_COMPLAINTS_A_MINUTE = 10
RETRY_SECONDS = 2.0


class Room(Worker):
    name = "link"

    def __init__(self, room: str, transport: Transport) -> None:
        super().__init__()
        self.room = room
        self.boxes: dict[str, Presence] = {}  # replaced, never changed, so any thread may read it
        self.trouble = ""
        self.watchers: list[Callable[[], None]] = []
        self._transport = transport
        self._prefix = f"shutbox/{room}/"
        self._inbox: deque[tuple[str, bytes]] = deque(maxlen=_MOST_WAITING)
        self._complaints: deque[float] = deque(maxlen=_COMPLAINTS_A_MINUTE)
        self._started = False
        self._told = ""

    def _listener(self) -> Listener:
        return Listener(
            [f"{self._prefix}{kind}/+" for kind in ("box", "live")],
            self._on_message,
            self._on_state,
        )

    def _on_message(self, topic: str, payload: bytes) -> None:
        self._inbox.append((topic, payload[: messages.MOST_BYTES + 1]))
        self.mail.set()

    def _on_state(self, trouble: str) -> None:
        self.trouble = trouble
        self._on_message("", b"")  # in its turn among the messages

    def step(self, now: float) -> float:
        if not self._started:
            try:
                self._transport.start(self._listener())
                self._started = True
            except BoxError as error:
                self.trouble = str(error)
        before = self.boxes
        for _ in range(len(self._inbox)):
            topic, payload = self._inbox.popleft()
            if not topic:  # after a break, nobody is online until they are heard from
                self.boxes = {name: replace(box, online=False) for name, box in self.boxes.items()}
                continue
            try:
                kind, *_, box = topic.removeprefix(self._prefix).split("/")
                check_link_name("a box's name", box)
                self._receive(kind, box, payload)
            except ValueError as error:
                self._complain(topic, error, now)
        if self.boxes is not before or self.trouble != self._told:
            self._told = self.trouble
            for watcher in self.watchers:
                watcher()
        return RETRY_SECONDS

    def _complain(self, topic: str, error: BaseException, now: float) -> None:
        if len(self._complaints) < _COMPLAINTS_A_MINUTE or now - self._complaints[0] >= 60:
            self._complaints.append(now)
            log.warning("Dropped a message on %.100r: %.200r", topic, str(error))

    def _receive(self, kind: str, box: str, payload: bytes) -> None:
        if kind == "live" and not payload:
            return
        if not payload:  # somebody has cleared a box that is gone for good
            self.boxes = {name: known for name, known in self.boxes.items() if name != box}
            return
        new, old = messages.decode(Presence, payload), self.boxes.get(box)
        # Only the `box` topic has a will, so only it can say that a box is there.
        if kind == "box" or (old and old.online and old.life == new.life):
            self._meet(box, new)

    def _meet(self, box: str, new: Presence) -> None:
        old = self.boxes.get(box)
        if old is None and len(self.boxes) >= MOST_BOXES:
            raise ValueError(f"the room has {MOST_BOXES} boxes already")
        if old and not new.online:  # a will, which may be of a life before this one
            new = replace(old, online=False) if old.life == new.life else old
        elif old and old.life == new.life and new.count < old.count:
            return
        self.boxes = self.boxes | {box: new}

    def close(self) -> None:
        self._transport.close()
