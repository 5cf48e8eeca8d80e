"""Starts, pauses and ends a lesson, and says how each box stands with it."""

import sqlite3
from dataclasses import asdict

from aiohttp import web

from shutbox.play.players import fold
from shutbox_firmware import codec
from shutbox_firmware.features.classroom import lessons, results
from shutbox_firmware.features.classroom.lessons import Lesson
from shutbox_firmware.features.classroom.orders import Teacher
from shutbox_firmware.features.players import refusal_words
from shutbox_firmware.features.records.matches import Json
from shutbox_firmware.link.room import Room
from shutbox_firmware.store import player_rows, players
from shutbox_firmware.web import refusals
from shutbox_firmware.web.async_port import AsyncPort
from shutbox_firmware.web.guard import body_of
from shutbox_firmware.web.navigation import SITE

_MOST_BODY_BYTES = 32_000
_LAST_LESSON = 999


def _about(db: sqlite3.Connection, wanted: str | None, on: Lesson | None) -> Json:
    """Return the classes, and the details of the one that is wanted or is being taught."""
    classes = results.classes(db)
    pupil = (
        next(filter(None, players.by_ids(db, sorted(on.children)).values()), None) if on else None
    )
    names = {fold(each["name"]): each["name"] for each in classes}
    wishes = (fold(wish) for wish in (wanted, pupil.group if pupil else None) if wish is not None)
    chosen = next(
        (names[wish] for wish in wishes if wish in names), next(iter(names.values()), None)
    )
    found = {"classes": classes, "class": chosen, "taught": pupil and pupil.group}
    if chosen is None:
        return found | {"children": [], "lessons": [], "next_lesson": 1, "last": None}
    children, had = players.in_the_group(db, chosen), results.lessons_of(db, chosen)
    ids = {child.id for child in children}
    theirs = [held.lesson for held in lessons.latest(db) if held.lesson.children & ids]
    return found | {
        "children": [{"id": child.id, "name": child.name} for child in children],
        "lessons": had,
        "next_lesson": _unused(had[0]["number"] if had else 0, {each["number"] for each in had}),
        "last": _as_json(theirs[0]) if theirs else None,
    }


def _unused(latest: int, used: set[int]) -> int:
    numbers = (*range(latest + 1, _LAST_LESSON + 1), *range(1, latest + 1))
    return next((number for number in numbers if number not in used), 1)


def _as_json(lesson: Lesson) -> Json:
    groups = [asdict(group) for group in lesson.groups]
    return {
        "number": lesson.number,
        "rounds": lesson.rounds,
        "flips": lesson.flips,
        "groups": groups,
    }


class Console:
    def __init__(self, box: AsyncPort, room: Room) -> None:
        self._box, self._room = box, room

    def _teacher(self) -> Teacher:
        if not self._room.name:
            raise web.HTTPConflict(text=self._box.say(refusals.NOT_LINKED))
        return self._room.exchange(Teacher)

    async def state(self, request: web.Request) -> web.Response:
        room, wanted = self._room, request.query.get("class")
        if not room.name:
            return web.json_response(await self._box.recall(_about, wanted, None) | {"room": None})
        lesson = self._teacher().lesson
        about = await self._box.recall(_about, wanted, lesson)
        names = {name for name, box in room.boxes.items() if box.lids}
        names |= {group.box for group in (lesson.groups if lesson else ())}
        stands = {
            "trouble": room.trouble.said(self._box.say) if room.trouble else "",
            "lesson": _as_json(lesson) if lesson else None,
            "paused": self._teacher().is_paused,
            "tablets": tablets() if (tablets := request.app[SITE].tablets) else None,
            "boxes": [_box(name, room, lesson) for name in sorted(names)],
        }
        return web.json_response(about | {"room": stands})

    async def start(self, request: web.Request) -> web.Response:
        teacher = self._teacher()
        large = request.clone(client_max_size=_MOST_BODY_BYTES)
        number, rounds, groups = await body_of(large, number=int, rounds=int, groups=list)
        optional = await large.json()
        flips = optional.get("flips", Lesson.flips)
        given = {"number": number, "rounds": rounds, "groups": groups, "flips": flips}
        lesson = codec.build(Lesson, given)
        if not lesson.groups:
            raise ValueError(self._box.say(refusals.NO_GROUPS))
        people = await self._box.read(players.by_ids, frozenset(lesson.children))
        if not all(person and person.id == id_ for id_, person in people.items()):
            raise ValueError(self._box.say(refusal_words.NO_SUCH_PLAYER))
        if unmarked := {p.group for p in people.values() if p and p.group and not p.is_pupil}:
            await self._box.edit(lambda db: player_rows.mark_as_classes(db, unmarked))
        if optional.get("only_if_free") and teacher.lesson:
            raise ValueError(self._box.say(refusals.LESSON_HAS_BEGUN))
        teacher.start(lesson)
        return await self.state(request)

    async def pause(self, request: web.Request) -> web.Response:
        [paused] = await body_of(request, paused=bool)
        self._teacher().pause(paused)
        return await self.state(request)

    async def end(self, request: web.Request) -> web.Response:
        await body_of(request)
        self._teacher().end()
        return await self.state(request)


def _box(name: str, room: Room, lesson: Lesson | None) -> Json:
    box, card = room.online.get(name), room.cards.get(name)
    key = lesson.key_of(group) if lesson and (group := lesson.group_at(name)) else None
    return {
        "name": name,
        "is_on": bool(box),
        "is_paused": bool(box and box.is_paused),
        "has_a_competition": bool(box and box.is_called),
        "has_started": name in room.boxes and room.boxes[name].group == key,
        "has_finished": bool(card and card.progress.state == "finished"),
    }
