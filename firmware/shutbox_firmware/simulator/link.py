"""The link between the simulator's boxes, which spares each of them what it need not hear.

They share one processor. If all 32 read every lid of the others, and each compared its roster
with all the rest, there would be no time left to play. So one box, the lead, does both.
"""

from dataclasses import replace

from shutbox_firmware.link.transport import Hub, InProcess, Listener

ROOM = "table"
_PREFIX = f"shutbox/{ROOM}/"
_DIGEST = f"{_PREFIX}digest/"
_CATCHING_UP = f"{_PREFIX}wanted/", f"{_PREFIX}rows/"
_FOR_THE_ROOMS_PAGE = f"{_PREFIX}live/", f"{_PREFIX}progress/"
_QUIET_SECONDS = 0.08  # after which a box is taken to have caught up


class TableHub(Hub):
    """A roster's digest passes only to or from the lead, and to one box at a time."""

    def __init__(self) -> None:
        super().__init__()
        self._lead = ""
        self._boxes: dict[str, Listener] = {}
        self._digests: dict[str, bytes] = {}  # the newest of each box
        self._to_pass: list[tuple[str, str]] = []  # whose digest, and to whom
        self._has_heard_talk, self._quiet_at = False, 0.0

    def seat(self, name: str, listener: Listener | None) -> None:
        """With None, as the box is switched off."""
        with self._lock:
            self._digests.pop(name, None)
            self._boxes.pop(name, None)
            if listener:
                self._boxes[name] = listener

    def publish(self, topic: str, payload: bytes, retain: bool = False) -> None:
        with self._lock:
            if topic.startswith(_DIGEST):
                self._note(topic.removeprefix(_DIGEST), payload)
            else:
                self._has_heard_talk |= topic.startswith(_CATCHING_UP)
                super().publish(topic, payload, retain)

    def _note(self, box: str, digest: bytes) -> None:
        is_news = digest != self._digests.get(box)
        self._digests[box] = digest
        self._has_heard_talk |= is_news
        hearers = self._boxes if box == self._lead else [self._lead]
        self._to_pass += [(box, to) for to in hearers if (box, to) not in self._to_pass]

    def step(self, lead: str, now: float) -> None:
        """Once the last box has caught up, it starts the next whose roster differs.

        The lead hears them all first, so that thirty new names go round once, and not thirty times.
        """
        with self._lock:
            self._lead = lead
            if self._has_heard_talk:
                self._has_heard_talk, self._quiet_at = False, now + _QUIET_SECONDS
            self._to_pass.sort(key=lambda passing: passing[1] != lead)
            while self._to_pass and now >= self._quiet_at:
                box, to = self._to_pass.pop(0)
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

        self._table.seat(self._name, listener)
        super().start(replace(listener, on_message=on_message, on_retained=on_retained))

    def _needs(self, topic: str) -> bool:
        return self._shows_the_room or not topic.startswith(_FOR_THE_ROOMS_PAGE)

    def show_the_room(self) -> None:
        """For good, since a page that shows the room from this box may stay open."""
        if not self._shows_the_room:
            self._shows_the_room = True
            if listener := self._listener:
                self._table.repeat(listener, _FOR_THE_ROOMS_PAGE)

    def lead(self, now: float) -> None:
        """Call it at each poll, of the first box that is on."""
        self.show_the_room()
        self._table.step(self._name, now)

    def close(self) -> None:
        self._table.seat(self._name, None)
        super().close()
