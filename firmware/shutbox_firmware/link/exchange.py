"""A further kind of talk between boxes, on topics of its own, which older boxes never hear."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

# Takes a topic within the room, such as "digest/Red", and a payload from `messages.encode`.
Publish = Callable[[str, bytes], None]


@dataclass(frozen=True)
class Received:
    kind: str
    box: str  # the sender
    payload: bytes
    retained: bool  # the broker had it in store, so it may be of any age


class Exchange(Protocol):
    """All of it is called on the link's thread."""

    def topics(self) -> list[str]:
        """To listen to. Each starts with a kind of its own, and ends with "/+" for the sender."""

    def receive(self, message: Received, now: float) -> None:
        """A ValueError drops the message, with a line in the log."""

    def step(self, now: float) -> None:
        """After each batch of messages, each new view or save, and at least every 2 s."""
