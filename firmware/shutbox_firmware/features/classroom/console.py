"""Starts, pauses and ends a lesson, and says how each box stands with it."""

import sqlite3
from dataclasses import asdict

from aiohttp import web

from shutbox.play.players import fold
from shutbox_firmware import codec
from shutbox_firmware.features.classroom import lessons, results
from shutbox_firmware.features.classroom.collecting import Collector
from shutbox_firmware.features.classroom.lessons import Lesson
from shutbox_firmware.features.classroom.orders import LESSON_SECONDS, WATCH_SECONDS, Relay
from shutbox_firmware.features.players import refusal_words
from shutbox_firmware.features.records.matches import Json
from shutbox_firmware.link.messages import answers_calls
from shutbox_firmware.link.room import Room
from shutbox_firmware.store import players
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
    def __init__(self, box: AsyncPort, room: Room | None) -> None:
        self._box, self._room = box, room

    def _relay(self) -> Relay:
        if not self._room:
            raise web.HTTPConflict(text=self._box.say(refusals.NOT_LINKED))
        return self._room.exchange(Relay)

    async def state(self, request: web.Request) -> web.Response:
        room, wanted = self._room, request.query.get("class")
        if not room:
            return web.json_response(await self._box.recall(_about, wanted, None) | {"room": None})
        relay = self._relay()
        relay.watch()
        self._collect(room, is_to_the_end=False)
        lesson = relay.lesson
        about = await self._box.recall(_about, wanted, lesson)
        names = sorted({*room.boxes, *(group.box for group in (lesson.groups if lesson else ()))})
        stands = {
            "trouble": room.trouble.said(self._box.say) if room.trouble else "",
            "lesson": _as_json(lesson) if lesson else None,
            "paused": relay.is_paused,
            "tablets": tablets() if (tablets := request.app[SITE].tablets) else None,
            "boxes": [_box(name, room, relay, lesson) for name in names],
        }
        return web.json_response(about | {"room": stands})

    async def start(self, request: web.Request) -> web.Response:
        relay = self._relay()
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
        if optional.get("only_if_free") and relay.lesson:
            raise ValueError(self._box.say(refusals.LESSON_HAS_BEGUN))
        relay.start(lesson.number, lesson.rounds, lesson.groups, lesson.flips)
        assert self._room
        self._collect(self._room, is_to_the_end=True)
        return await self.state(request)

    async def pause(self, request: web.Request) -> web.Response:
        [paused] = await body_of(request, paused=bool)
        self._relay().pause(paused)
        return await self.state(request)

    async def end(self, request: web.Request) -> web.Response:
        await body_of(request)
        self._relay().end()
        return await self.state(request)

    @staticmethod
    def _collect(room: Room, is_to_the_end: bool) -> None:
        """Copy tries during the lesson, in case a box is switched off early."""
        room.exchange(Collector).keep_up_for(LESSON_SECONDS if is_to_the_end else WATCH_SECONDS)


def _box(name: str, room: Room, relay: Relay, lesson: Lesson | None) -> Json:
    heed, group = relay.heed_of(name), lesson.group_at(name) if lesson else None
    is_up_to_date, presence = relay.has_the_orders(name), room.boxes.get(name)
    reported = room.progress.get((name, presence.life)) if presence else None
    return {
        "name": name,
        "is_on": bool(presence and presence.online),
        "is_too_old": bool(presence and not answers_calls(presence)),
        "has_the_orders": is_up_to_date,
        "has_started": bool(heed and lesson and group and heed.key == lesson.key_of(group)),
        "has_finished": bool(reported and reported.state == "finished"),
        "state": heed.state if heed and is_up_to_date else "",
    }
