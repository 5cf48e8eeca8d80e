"""Has a box play the match that it is called to, and the hub call them."""

import sqlite3
from dataclasses import dataclass
from functools import partial

from shutbox.play.game import Game
from shutbox_firmware.features.competitions import night_store, organising
from shutbox_firmware.features.competitions.hosting import People, hosting
from shutbox_firmware.features.competitions.night import Night
from shutbox_firmware.link.exchange import Exchange
from shutbox_firmware.link.member import Member
from shutbox_firmware.link.sync import Sync
from shutbox_firmware.link.tasks import OneTask, Steps, waiting_for
from shutbox_firmware.port import Port
from shutbox_firmware.store import play_sessions, players, room
from shutbox_firmware.store.dates import DATE_WAIT_SECONDS

_FORGOTTEN_SECONDS = 4 * 3600
_ADRIFT_SECONDS = 60.0  # After the hub has been away for this long, its calls may be old.


@dataclass(frozen=True)
class _Running:
    night: Night
    up_to_date: Night  # At the hub, this has the results that are still to be saved in it.
    people: People
    is_of_this_evening: bool  # With no date, that means since the box was switched on.


def _read(db: sqlite3.Connection) -> _Running | None:
    if not (night := night_store.running(db)):
        return None
    entrants = players.by_ids(db, night.competition.entrants)
    return _Running(
        night,
        organising.as_the_records_have_it(db, night) if room.place_of(db).is_hub else night,
        {id_: person and players.as_seated(db, person) for id_, person in entrants.items()},
        night.last_change.evening == play_sessions.now(db).evening,
    )


class Duties(Exchange):
    """This remembers nothing that matters, so a power cut only delays it."""

    def __init__(self, port: Port, member: Member) -> None:
        self._port, self._member = port, member
        self._task = OneTask(when_done=member.mail.set)
        self._running: _Running | None = None
        self._read_after: object = None
        self._organised: object = None  # This is what the hub last found nothing to do about.
        self._started_at: float | None = None
        self._hub_seen_at = self._changed_at = 0.0
        self._has_seen_a_change = False

    def step(self, now: float) -> None:
        if self._started_at is None:
            self._started_at = self._changed_at = now
        if self._member.hub in self._member.online or now == self._started_at:
            self._hub_seen_at = now
        if not self._task.is_free(now):
            return
        box = self._port.snapshot()
        if (changes := (box.edits, box.saved.finished_fixture)) != self._read_after:
            self._task.start(self._look(changes, now), now)
            return
        uptime = now - self._started_at
        if steps := self._organise(box.game, uptime, now) or self._host(box.game, now):
            self._task.start(steps, now)

    def _look(self, changes: object, now: float) -> Steps:
        before, self._running = self._running, (yield self._port.read(_read))
        if (before and before.night) != (self._running and self._running.night):
            self._changed_at, self._has_seen_a_change = now, bool(before)
        self._read_after = changes

    def _organise(self, game: Game, uptime: float, now: float) -> Steps | None:
        running, boxes, is_stale = self._running, self._member.online, self._may_be_stale(game)
        if not (running and self._member.exchange(Sync).is_ready):
            return None
        if is_stale and uptime < DATE_WAIT_SECONDS:
            return None
        # The date runs on while the box is off, and the loop's clock is right when the date is not.
        idle = max(self._idle_by_the_date(running.night), now - self._changed_at)
        is_forgotten = is_stale or idle >= _FORGOTTEN_SECONDS
        if (inputs := (running, boxes, is_forgotten)) == self._organised:
            return None
        night = running.night
        if organising.advanced(running.up_to_date, boxes, is_forgotten) == night.competition:
            self._organised = inputs
            return None
        advance = partial(organising.advance, id_=night.id, boxes=boxes, is_forgotten=is_forgotten)
        return waiting_for(lambda: self._port.edit(advance))

    def _may_be_stale(self, game: Game) -> bool:
        """With no date, a night from before this start may be yesterday's, unless it is in play."""
        if not (self._running and self._member.is_hub):
            return False
        is_in_play = any(call.begun for call in self._running.night.competition.calls)
        is_known = self._running.is_of_this_evening or self._port.clock.is_trusted()
        return not (is_known or is_in_play or (game.under_way and game.plays_a_fixture))

    def _idle_by_the_date(self, night: Night) -> float:
        """Return 0 if it cannot be told, or if a Pi's date may have been set since the change."""
        clock = self._port.clock
        is_known = clock.is_trusted() and not night.changed_undated
        may_have_jumped = clock.boot and self._has_seen_a_change
        return clock.time() - night.changed if is_known and not may_have_jumped else 0

    def _host(self, game: Game, now: float) -> Steps | None:
        night, people = (self._running.night, self._running.people) if self._running else (None, {})
        is_adrift = now >= self._hub_seen_at + _ADRIFT_SECONDS or self._may_be_stale(game)
        change = partial(hosting, night, people, self._member.here, is_adrift)
        return None if change(game) is game else waiting_for(lambda: self._port.request(change))
