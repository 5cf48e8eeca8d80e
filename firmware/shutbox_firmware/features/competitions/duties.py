"""A box's part in the competitions that are not over: to run its own, and to play and report."""

import math
import os
import sqlite3
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from shutbox.play.game import Game
from shutbox_firmware.errors import BoxError
from shutbox_firmware.features.competitions import night_store, organising, reports
from shutbox_firmware.features.competitions.hosting import People, hosting
from shutbox_firmware.features.competitions.night import Night
from shutbox_firmware.features.competitions.reports import Report
from shutbox_firmware.port import Port
from shutbox_firmware.store import play_sessions, players
from shutbox_firmware.store.dates import DATE_WAIT_SECONDS

_FORGOTTEN_SECONDS = 4 * 3600
_ADRIFT_SECONDS = 60.0
_RETRY_SECONDS = 2.0


@dataclass(frozen=True)
class Open:
    night: Night
    people: People
    must_withdraw: frozenset[str]
    is_of_this_evening: bool  # With no date, that means since the box was switched on.


def read(db: sqlite3.Connection, ids: Iterable[str]) -> list[Open]:
    return [
        Open(
            night,
            {
                entrant: person and players.as_seated(db, person)
                for entrant, person in players.by_ids(db, night.competition.entrants).items()
            },
            organising.no_longer_players(db, night.competition),
            night.last_change.evening == play_sessions.now(db).evening,
        )
        for id_ in ids
        if (night := night_store.by_id(db, id_))
    ]


class _OneAtATime:
    """Jobs for another thread. After one that the disk refuses, the next waits a little."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._wake = wake
        self._job: Future[Any] | None = None
        self._not_before = -math.inf

    def submit(self, start: Callable[[], Future[Any]], now: float) -> None:
        if self._job and self._job.done():
            job, self._job = self._job, None
            if error := job.exception():
                self._not_before = now + _RETRY_SECONDS
                if not isinstance(error, BoxError | sqlite3.Error):  # the saver reports those
                    raise error
        if not self._job and now >= self._not_before:
            self._job = start()
            self._job.add_done_callback(lambda _: self._wake())


class Duties:
    """It remembers nothing that matters, so a power cut only delays it."""

    def __init__(
        self, port: Port, send: Callable[[str, object], None], wake: Callable[[], None], now: float
    ) -> None:
        self._port, self._send, self._started_at = port, send, now
        self.heard = reports.ReportLog()
        self._edits, self._requests = _OneAtATime(wake), _OneAtATime(wake)
        self._life, self._count = os.urandom(8).hex(), 0
        self._sent: dict[str, tuple[Report, float]] = {}
        self._organiser_seen_at = now
        self._own: Night | None = None
        self._own_changed_at = now
        self._has_seen_a_change = False

    def step(self, nights: list[Open], here: str, online: frozenset[str], now: float) -> None:
        box, room = self._port.snapshot(), night_store.Room(here, online)
        followed = max(nights, key=lambda each: room.claim_of(each.night), default=None)
        for each in nights:
            report = reports.report_of(box.saved, each.night.id, each is followed)
            if each.night.organiser == here:
                is_stale = self._may_be_stale(each, here, box.game)
                if not is_stale or now >= self._started_at + DATE_WAIT_SECONDS:
                    self._organise(each, report, is_stale, now)
            elif room.can_reach(each.night):
                self._report(each.night.organiser, report, now)
        self._host(followed, room, box.game, now)

    def _may_be_stale(self, opened: Open, here: str, game: Game) -> bool:
        """With no date, a night from before this start may be yesterday's, unless it is in play."""
        night = opened.night
        is_in_play = any(call.begun for call in night.competition.calls) or (
            game.under_way and game.plays_a_fixture
        )
        is_known = opened.is_of_this_evening or self._port.clock.is_trusted()
        return night.organiser == here and not (is_known or is_in_play)

    def _organise(self, own: Open, own_report: Report, is_stale: bool, now: float) -> None:
        night = own.night
        if night != self._own:
            self._has_seen_a_change = self._own is not None
            self._own, self._own_changed_at = night, now
        # The date runs on while the box is off, and the loop's clock is right when the date is not.
        idle = max(self._idle_by_the_date(night), now - self._own_changed_at)
        news = organising.News(
            self.heard.lately(night.id, now) | {night.organiser: own_report},
            has_just_started=now < self._started_at + reports.PATIENCE_SECONDS,
            is_forgotten=is_stale or idle >= _FORGOTTEN_SECONDS,
        )
        if organising.advanced(night, news, own.must_withdraw) != night.competition:
            advance = partial(organising.advance, id_=night.id, news=news)
            self._edits.submit(lambda: self._port.edit(advance), now)

    def _idle_by_the_date(self, night: Night) -> float:
        """0 if it cannot be told, or if a Pi's date may have been set since the last change."""
        clock = self._port.clock
        is_known = clock.is_trusted() and not night.changed_undated
        may_have_jumped = clock.boot and self._has_seen_a_change
        return clock.time() - night.changed if is_known and not may_have_jumped else 0

    def _report(self, organiser: str, report: Report, now: float) -> None:
        last, sent_at = self._sent.get(organiser, (None, now))
        if report != last or now >= sent_at + reports.EVERY_SECONDS:
            self._sent[organiser], self._count = (report, now), self._count + 1
            self._send(organiser, replace(report, life=self._life, count=self._count))

    def _host(self, followed: Open | None, room: night_store.Room, game: Game, now: float) -> None:
        night, people = (followed.night, followed.people) if followed else (None, {})
        if not night or room.can_reach(night):
            self._organiser_seen_at = now
        is_adrift = now >= self._organiser_seen_at + _ADRIFT_SECONDS or bool(
            followed and self._may_be_stale(followed, room.here, game)
        )
        change = partial(hosting, night, people, room.here, is_adrift)
        if change(game) is not game:
            self._requests.submit(lambda: self._port.request(change), now)
