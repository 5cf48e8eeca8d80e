"""Writes the room's boxes and its overview as JSON for `/api/room`."""

import json
from functools import lru_cache

from shutbox_firmware import codec
from shutbox_firmware.features.room import overview
from shutbox_firmware.link.messages import Progress
from shutbox_firmware.link.room import Room

_box_as_json = lru_cache(maxsize=128)(codec.dumps)  # A lid changes only one box of many.


class Contents:
    def __init__(self, room: Room, with_pupils: bool) -> None:
        self._room, self._with_pupils = room, with_pupils
        self._made_from: object = None
        self._cards: dict[str, Progress] = {}
        self._text = ""

    def text(self) -> str:
        """Return the members of a JSON object, without its braces."""
        boxes, progress = self._room.boxes, self._room.progress
        made_from = progress, [(name, overview.what_it_goes_by(boxes[name])) for name in boxes]
        if made_from != self._made_from:
            made = overview.overview_of(boxes, progress, self._with_pupils)
            self._made_from, self._cards = made_from, dict(made.cards)
            self._text = codec.dumps(made)[1:-1]
        shown = (
            (name, overview.as_shown(boxes[name], card, self._with_pupils))
            for name, card in self._cards.items()
        )
        listed = ",".join(f"[{json.dumps(name)},{_box_as_json(box)}]" for name, box in shown)
        return f'"boxes":[{listed}],{self._text}'
