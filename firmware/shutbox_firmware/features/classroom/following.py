"""A box does what the teacher's lesson asks of it: it takes its group, or lets the last one go."""

import math
import os
from collections.abc import Callable
from functools import partial
from typing import Literal

from shutbox.play import lessons, naming, seating
from shutbox.play.game import Game
from shutbox.play.lineup import Guest
from shutbox.play.players import Person, Renaming
from shutbox_firmware.features.classroom.lessons import Group, Lesson
from shutbox_firmware.link.tasks import Steps, Tasks
from shutbox_firmware.port import Port
from shutbox_firmware.store import players

# Empty for a box with no group. "roster" is one that has not yet heard of all its children.
State = Literal["", "starting", "started", "roster", "competition"]
_RETRY_SECONDS = 1.0


class Follower:
    def __init__(self, port: Port, here: str, wake: Callable[[], None]) -> None:
        self._port, self._here = port, here
        self._tasks = Tasks(most=1, when_done=wake)
        self._tried: tuple[str, float] = "", -math.inf  # a group's key, and when
        self._hindrance: tuple[str, State] = "", ""

    def __call__(self, lesson: Lesson, may_start: bool, now: float) -> tuple[State, str]:
        game, group = self._port.snapshot().game, lesson.group_at(self._here)
        key, has = lesson.key_of(group) if group else "", game.assignment
        if has and has.key == key:
            return "started", key
        if not (group and may_start):
            if has:
                self._try(self._dismiss(), "", now)
            return "", ""
        if game.fixture:
            return "competition", ""
        self._try(self._take(lesson, group), key, now)
        return self._hindrance[1] if self._hindrance[0] == key else "starting", ""

    def _try(self, steps: Steps, key: str, now: float) -> None:
        last_key, when = self._tried
        if self._tasks.are_done and (key != last_key or now >= when + _RETRY_SECONDS):
            self._tried = key, now
            self._tasks.start(steps)

    def _dismiss(self) -> Steps:
        yield self._port.request(lessons.dismissed)

    def _take(self, lesson: Lesson, group: Group) -> Steps:
        key, find = lesson.key_of(group), partial(players.by_ids, ids=group.children)
        if not (yield self._port.read(partial(players.are_known, ids=group.children))):
            self._hindrance = key, "roster"
            return
        before = yield self._port.read(find)
        if not (guests := _seated(before)):  # they have all been erased
            self._hindrance = key, ""
            yield from self._dismiss()
            return
        about = str(lesson.sitting), key, lesson.number, lesson.rounds, group.level
        match_key = os.urandom(8).hex()
        dealt = lessons.Group(*about, guests, lesson.flips)
        yield self._port.request(lambda game: lessons.assigned(game, dealt, match_key))
        # As an edit, so that it comes after any erasure that was on its way to the store.
        after = yield self._port.edit(find)
        if after != before:
            yield self._port.request(partial(_brought_up_to_date, before, after))


def _seated(people: dict[str, Person | None]) -> tuple[Guest, ...]:
    guests: list[Guest] = []
    for person in dict.fromkeys(filter(None, people.values())):
        guests.append(Guest(seating.name_among(person, (g.name for g in guests)), person.id))
    return tuple(guests)


def _brought_up_to_date(
    before: dict[str, Person | None], after: dict[str, Person | None], game: Game
) -> Game:
    for id_, person in before.items():
        if person and after[id_] != person:
            game = naming.renamed(game, Renaming(person.id, "", after[id_]))
    return game
