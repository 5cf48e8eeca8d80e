"""The link between the simulator's boxes filters out the messages that a box does not need.

They share one processor. If all 32 read every lid of the others, and each compared its roster with
all the rest, there would be no time left to play. So one box, the lead, does both.
"""

from dataclasses import replace

from shutbox_firmware.link.transport import Hub, InProcess, Listener

ROOM = "table"
_PREFIX = f"shutbox/{ROOM}/"
_DIGEST = f"{_PREFIX}digest/"
_SYNC_TOPICS = f"{_PREFIX}wanted/", f"{_PREFIX}rows/"
_ROOM_PAGE_TOPICS = f"{_PREFIX}live/", f"{_PREFIX}progress/"
_QUIET_SECONDS = 0.08  # After this much silence, a box is assumed to have caught up.


class TableHub(Hub):
    """This hub passes a roster's digest only to or from the lead, and to one box at a time."""

    def __init__(self) -> None:
        super().__init__()
        self._lead = ""
        self._boxes: dict[str, Listener] = {}
        self._digests: dict[str, bytes] = {}  # This has the newest digest of each box.
        self._deliveries: list[tuple[str, str]] = []  # Each is a sender and a recipient.
        self._has_traffic, self._quiet_at = False, 0.0

    def set_listener(self, name: str, listener: Listener | None) -> None:
        """Register a box's listener. None removes it, when the box is switched off."""
        with self._lock:
            self._digests.pop(name, None)
            self._boxes.pop(name, None)
            if listener:
                self._boxes[name] = listener

    def publish(self, topic: str, payload: bytes, retain: bool = False) -> None:
        with self._lock:
            if topic.startswith(_DIGEST):
                self._record_digest(topic.removeprefix(_DIGEST), payload)
            else:
                self._has_traffic |= topic.startswith(_SYNC_TOPICS)
                super().publish(topic, payload, retain)

    def _record_digest(self, box: str, digest: bytes) -> None:
        has_changed = digest != self._digests.get(box)
        self._digests[box] = digest
        self._has_traffic |= has_changed
        recipients = self._boxes if box == self._lead else [self._lead]
        self._deliveries += [(box, to) for to in recipients if (box, to) not in self._deliveries]

    def step(self, lead: str, now: float) -> None:
        """Once the last box has caught up, pass a digest to the next whose roster differs.

        The lead hears them all first, so that thirty new names go round once, and not thirty times.
        """
        with self._lock:
            self._lead = lead
            if self._has_traffic:
                self._has_traffic, self._quiet_at = False, now + _QUIET_SECONDS
            self._deliveries.sort(key=lambda delivery: delivery[1] != lead)
            while self._deliveries and now >= self._quiet_at:
                box, to = self._deliveries.pop(0)
                digest = self._digests.get(box)
                if digest and digest != self._digests.get(to) and to in self._boxes:
                    self._boxes[to].deliver(_DIGEST + box, digest, retained=False)
                    self._quiet_at = now + _QUIET_SECONDS


class TableLink(InProcess):
    def __init__(self, hub: TableHub, name: str) -> None:
        super().__init__(hub)
        self._table, self._name = hub, name
        self._shows_the_room = False

    def start(self, listener: Listener) -> None:
        def on_message(topic: str, payload: bytes) -> None:
            if self._needs(topic):
                listener.deliver(topic, payload, retained=False)

        def on_retained(topic: str, payload: bytes) -> None:
            if self._needs(topic):
                listener.deliver(topic, payload, retained=True)

        self._table.set_listener(self._name, listener)
        super().start(replace(listener, on_message=on_message, on_retained=on_retained))

    def _needs(self, topic: str) -> bool:
        return self._shows_the_room or not topic.startswith(_ROOM_PAGE_TOPICS)

    def show_the_room(self) -> None:
        """Receive the other boxes' moves from now on, since a room page may stay open."""
        if not self._shows_the_room:
            self._shows_the_room = True
            if listener := self._listener:
                self._table.repeat(listener, _ROOM_PAGE_TOPICS)

    def lead(self, now: float) -> None:
        """Act as the lead. Call this at each poll, on the first box that is on."""
        self.show_the_room()
        self._table.step(self._name, now)

    def close(self) -> None:
        self._table.set_listener(self._name, None)
        super().close()
