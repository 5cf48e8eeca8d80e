"""An exchange is a feature's share of the link: its topics, and what it does with them."""

from collections.abc import Callable
from dataclasses import dataclass

# This takes a topic within the room, such as "sheet/Red", and a message.
Publish = Callable[[str, object], None]


@dataclass(frozen=True)
class Received:
    kind: str
    box: str  # This is the sender.
    payload: bytes


class Exchange:
    """Every method is called on the link's thread."""

    def topics(self) -> list[str]:
        """Return the topics to hear. Each starts with a kind, and ends with "/+" for the sender."""
        return []

    def receive(self, message: Received, now: float) -> None:
        """Take a message. A ValueError drops it, with a line in the log."""

    def step(self, now: float) -> None:
        """Do what is due. This is called after each message, view and save, and every 2 s."""
