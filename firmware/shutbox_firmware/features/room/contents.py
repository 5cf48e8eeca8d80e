"""Writes the room as JSON for `/api/room`."""

from dataclasses import replace
from functools import lru_cache

from shutbox.variants import SUM
from shutbox_firmware import codec
from shutbox_firmware.features.room import overview
from shutbox_firmware.link.card import Card, Progress
from shutbox_firmware.link.messages import Status
from shutbox_firmware.link.room import Room


def contents_of(room: Room, with_pupils: bool) -> str:
    """Return the members of a JSON object, without its braces."""
    boxes = {name: box for name, box in sorted(room.boxes.items()) if box.lids and name}
    cards = {name: room.cards.get(name, Card()) for name in boxes}
    texts = [_texts_of(name, box, cards[name], with_pupils) for name, box in boxes.items()]
    members = (
        f'"{key}":[{",".join(filter(None, (each[place] for each in texts)))}]'
        for place, key in enumerate(("boxes", "cards", "matches"))
    )
    progress = tuple((name, card.progress) for name, card in cards.items())
    return f'{",".join(members)},"lessons":{_lessons_text(progress, frozenset(room.online))}'


@lru_cache(maxsize=4)
def _lessons_text(progress: tuple[tuple[str, Progress], ...], online: frozenset[str]) -> str:
    return codec.dumps(overview.lessons_of(dict(progress), online))


@lru_cache(maxsize=256)  # A lid changes only one box of many.
def _texts_of(name: str, box: Status, card: Card, with_pupils: bool) -> tuple[str, str, str]:
    """Return the box's entries under `boxes`, `cards` and `matches`."""
    play = card.play if box.online else replace(card.play, player="", prompt="")
    shown = overview.as_shown(card.progress, box.online, with_pupils)
    public = overview.as_shown(card.progress, box.online, with_pupils=False)
    about = {"online": box.online, "life": box.session, "count": box.count}
    presence = about | vars(play) | {"match": box.match, "host": box.host, "offer": box.offer}
    presence["rows"] = [vars(line) | {"total": line.total or 0} for line in public.players]
    marks = [vars(mark) | {"lesson": shown.lesson_of_the_marks} for mark in shown.marks]
    presence["marks"] = [mark | {"group": ""} for mark in marks if mark["operation"] == SUM]
    winners = [line for line in shown.players if line.won and len(shown.players) > 1]
    progress = about | vars(replace(shown, hosted=None, marks=()))
    progress["players"] = [line for line in shown.players if line.box == name]
    progress["winner"] = next(iter(winners), None)
    entries = presence, progress, shown.hosted
    first, second, third = (codec.dumps([name, each]) if each else "" for each in entries)
    return first, second, third
