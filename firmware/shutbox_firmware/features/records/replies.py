"""Gives another box the sums of this one's records, whether or not this one has pages."""

import zlib
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial

from shutbox.rules import check_number
from shutbox_firmware.features.records import summing
from shutbox_firmware.features.records.question import Question
from shutbox_firmware.link import messages
from shutbox_firmware.link.exchange import Publish, Received
from shutbox_firmware.link.online import MOST_BOXES
from shutbox_firmware.port import Port
from shutbox_firmware.store import periods

_PART_LENGTH = 30_000  # A part fits in a message even if every character must be escaped.
_MOST_PARTS = 16
_MOST_KEPT = 8
_KEEP_SECONDS = 30.0


@dataclass(frozen=True)
class Inquiry:
    number: int  # The reply must quote it, so that a late reply is not taken for a new one.
    boxes: tuple[str, ...]  # These are the boxes that have not replied yet.
    period: str = "all"
    player: str = ""
    rule_set: str = ""

    def __post_init__(self) -> None:
        check_number("its number", self.number, 0, 1 << 53)
        periods.evening_of(self.period)
        if max(len(self.player), len(self.rule_set)) > messages.LONGEST_TEXT:
            raise ValueError("it is longer than any box makes it")


@dataclass(frozen=True)
class Sums:
    """This is one part of a reply."""

    number: int
    edition: int  # It is the same in parts that belong together.
    part: int
    parts: int
    text: str

    def __post_init__(self) -> None:
        check_number("the count of parts", self.parts, 1, _MOST_PARTS)
        check_number("the part", self.part, 1, self.parts)


@dataclass
class _Reply:
    text: Future[str]
    revision: int
    made_at: float
    owed_to: dict[str, int] = field(default_factory=dict)  # It has each box's inquiry number.


class Replier:
    def __init__(self, port: Port, here: str, publish: Publish, wake: Callable[[], None]) -> None:
        self._port, self._here, self._publish, self._wake = port, here, publish, wake
        self._replies: dict[Question, _Reply] = {}

    def topics(self) -> list[str]:
        return ["inquiry/+"]

    def receive(self, message: Received, now: float) -> None:
        inquiry = messages.decode(Inquiry, message.payload)
        if message.retained or self._here not in inquiry.boxes:
            return
        reply = self._reply_to(Question(inquiry.period, inquiry.player, inquiry.rule_set), now)
        if reply and len(reply.owed_to) < MOST_BOXES:
            reply.owed_to[message.box] = inquiry.number

    def _reply_to(self, question: Question, now: float) -> _Reply | None:
        """Return the reply, or None while too many are being made. The asker will ask again."""
        revision, kept = self._port.snapshot().revision, self._replies.get(question)
        if kept and (kept.owed_to or kept.revision == revision):
            return kept
        if not kept and len(self._replies) >= _MOST_KEPT:
            if not (sent := [old for old, reply in self._replies.items() if not reply.owed_to]):
                return None
            del self._replies[sent[0]]
        text = self._port.read(partial(summing.reply_to, question=question, here=self._here))
        text.add_done_callback(lambda _: self._wake())
        self._replies[question] = _Reply(text, revision, now)
        return self._replies[question]

    def step(self, now: float) -> None:
        for question, reply in list(self._replies.items()):
            if not reply.text.done():
                continue
            has_failed = reply.text.cancelled() or reply.text.exception()
            while reply.owed_to and not has_failed:
                self._send(reply.text.result(), *reply.owed_to.popitem())
            if has_failed or now >= reply.made_at + _KEEP_SECONDS:
                del self._replies[question]

    def _send(self, text: str, box: str, number: int) -> None:
        pieces = [text[at : at + _PART_LENGTH] for at in range(0, len(text), _PART_LENGTH)]
        if len(pieces) > _MOST_PARTS:
            return  # No real reply is this long. The other box will say that it is missing.
        edition = zlib.crc32(text.encode())
        for part, piece in enumerate(pieces, 1):
            message = Sums(number, edition, part, len(pieces), piece)
            self._publish(f"sums/{box}/{self._here}", messages.encode(message))
