"""Asks one request's questions of this box's records, or with `?where=room`, of every box's."""

from collections.abc import Callable, Hashable

from aiohttp import web

from shutbox.rules import check_choice
from shutbox_firmware.features.records.inquiries import Inquiries, Standing
from shutbox_firmware.features.records.matches import Json
from shutbox_firmware.features.records.question import Question, Replies
from shutbox_firmware.link.room import Room
from shutbox_firmware.store import pupils
from shutbox_firmware.web.visitor import Visitor


class Survey:
    def __init__(self, visitor: Visitor, room: Room | None, request: web.Request) -> None:
        where = request.query.get("where", "box")
        check_choice("where", where, ("box", "room"))
        self._visitor, self._is_linked = visitor, room is not None
        self._inquiries = room.exchange(Inquiries) if room and where == "room" else None
        self._boxes: dict[str, Standing] = {}

    async def ask(self, query: Callable[..., Json], question: Question, *more: Hashable) -> Json:
        """Return `query(db, question, replies, *more)`, with the replies that have come so far."""
        replies: Replies = ()
        if self._inquiries:
            replies, boxes = self._inquiries.heard(question)
            for name, standing in boxes.items():  # A box counts only if it answers them all.
                if self._boxes.get(name, "counted") == "counted":
                    self._boxes[name] = standing
        is_of_class = pupils.IN_CLASS in question.rule_set
        asked = question, replies, *more
        found = dict(await self._visitor.recall(query, *asked, is_of_class=is_of_class))
        for name in found.pop("unreadable", ()):
            self._boxes[name] = "silent"
        return found

    def coverage(self) -> Json:
        """Return which boxes the answers cover."""
        room = None
        if inquiries := self._inquiries:
            boxes = {inquiries.here: "counted", **self._boxes}
            room = {"boxes": boxes, "cut_off": inquiries.is_cut_off}
        return {"linked": self._is_linked, "room": room}
