"""A further kind of talk between boxes, on topics of its own, which older boxes never hear."""

from collections.abc import Callable
from typing import Protocol

from shutbox_firmware.link.room import Received

# Takes a topic within the room, such as "digest/Red", and a payload from `messages.encode`.
Publish = Callable[[str, bytes], None]


class Exchange(Protocol):
    """All of it is called on the link's thread."""

    def topics(self) -> list[str]:
        """To listen to. Each starts with a kind of its own, and ends with "/+" for the sender."""

    def receive(self, message: Received, now: float) -> None:
        """A ValueError drops the message, with a line in the log."""

    def step(self, now: float) -> None:
        """After each batch of messages, each new view or save, and at least every 2 s."""
