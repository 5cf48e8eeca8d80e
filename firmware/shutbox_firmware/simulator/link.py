"""The simulator's boxes share one processor, so only one that shows the room hears the cards."""

from dataclasses import replace

from shutbox_firmware.link.room import HELLO
from shutbox_firmware.link.transport import InProcess, Listener, LocalBroker

ROOM = "table"

_PREFIX = f"shutbox/{ROOM}/"


class TableLink(InProcess):
    def __init__(self, broker: LocalBroker, shows_the_room: bool) -> None:
        super().__init__(broker)
        self._shows_the_room = shows_the_room

    def start(self, listener: Listener) -> None:
        def on_message(topic: str, payload: bytes, retained: bool) -> None:
            if self._shows_the_room or not topic.startswith(f"{_PREFIX}card/"):
                listener.on_message(topic, payload, retained)

        super().start(replace(listener, on_message=on_message))

    def show_the_room(self) -> None:
        """Hear the other boxes' cards from now on, since a room page may stay open."""
        if not self._shows_the_room:
            self._shows_the_room = True
            self.publish(_PREFIX + HELLO, b"")
