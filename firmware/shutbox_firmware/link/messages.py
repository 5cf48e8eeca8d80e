"""Encodes what boxes say to each other, as firmware/messages.md specifies it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from shutbox_firmware import codec

VERSION = 2
MOST_BYTES = 64_000  # The broker takes no more in one packet, so a longer message goes in pieces.
_MOST_PIECES = 250
_PIECE = b"piece "

Message = TypeVar("Message")  # A message is a dataclass, and goes under its name in small letters.


@dataclass(frozen=True, kw_only=True)
class Status:
    """This says how a box stands. The broker retains it, so it never has a person's name."""

    online: bool
    session: str  # This is new each time that the box starts.
    count: int = 0  # This rises within a session, so that a repeat can be told from news.
    is_hub: bool = False
    address: str = ""  # This is the URL of its pages.
    has_pin: bool = False
    lids: int = 0  # A computer that is in the room has none.
    is_free: bool = False  # A competition may call a match to it.
    is_called: bool = False  # A competition has done so.
    fixture: str = ""  # This is the key of the fixture that it is playing, or finished last.
    group: str = ""  # This is the key of the teacher's group that it has started.
    is_paused: bool = False
    match: str = ""  # This is the key of the all-play match that it is in, or has finished.
    host: str = ""
    # This is left as it came, so that a rule that is not known here can be refused by name.
    offer: dict[str, Any] | None = field(default=None, hash=False)

    def __post_init__(self) -> None:
        if not re.fullmatch(r"(https?://[!-~]+)?", self.address):  # Pages link and lead to it.
            raise ValueError("its address is not a URL")


class OtherVersion(ValueError):
    def __init__(self, version: int) -> None:
        super().__init__(f"it is of version {version}, and this box speaks {VERSION}")
        self.version = version


def encode(message: object) -> bytes:
    return codec.dumps({"v": VERSION, type(message).__name__.lower(): message}).encode()


def decode(kind: type[Message], payload: bytes) -> Message:
    envelope, name = codec.parse(payload), kind.__name__.lower()
    if type(envelope) is not dict or type(envelope.get("v")) is not int:
        raise ValueError("it has no version")
    if envelope["v"] != VERSION:
        raise OtherVersion(envelope["v"])
    if envelope.get(name) is None:
        raise ValueError(f"it is not a {name}")
    return codec.build(kind, envelope[name], ignore_unknown_keys=True)


def pieces_of(payload: bytes) -> Iterator[bytes]:
    if len(payload) <= MOST_BYTES:
        yield payload
        return
    starts = range(0, len(payload), MOST_BYTES)
    for number, start in enumerate(starts, 1):
        yield b"%b%d %d " % (_PIECE, number, len(starts)) + payload[start : start + MOST_BYTES]


class Pieces:
    """This joins the pieces of long messages, which MQTT delivers in order on each topic."""

    def __init__(self) -> None:
        self._by_topic: dict[str, list[bytes]] = {}

    def whole(self, topic: str, payload: bytes) -> bytes | None:
        """Return the whole message, or None while more of it is to come."""
        so_far = self._by_topic.pop(topic, [])
        if not payload.startswith(_PIECE):
            return payload
        number, count, piece = payload.removeprefix(_PIECE).split(b" ", 2)
        so_far = [*so_far, piece] if int(number) > 1 else [piece]
        if len(so_far) != int(number) or int(count) > _MOST_PIECES:
            raise ValueError("a piece of it is missing, or it has too many")
        if len(so_far) < int(count):
            self._by_topic[topic] = so_far
            return None
        return b"".join(so_far)
