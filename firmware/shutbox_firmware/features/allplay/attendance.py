"""Watches whether the other boxes of an all-play match are still in it."""

from functools import partial

from shutbox.play import allplay
from shutbox.play.game import Game
from shutbox_firmware.features.allplay.scores import Scores
from shutbox_firmware.link.member import place_in_a_match
from shutbox_firmware.link.messages import Status
from shutbox_firmware.link.room import Room

PATIENCE_SECONDS = 5.0  # A host that has not been heard for this long is away.
TAKE_BACK_SECONDS = 15.0  # A guest that has left by a slip has this long to come back.
# A host that has moved on may have finished the match, so its last sheet is waited for.
_WITH_A_SHEET_SECONDS, _WITH_NO_SHEET_SECONDS = 2.0, 10.0


def _is_elsewhere(box: Status | None, key: str) -> bool:
    return bool(box and box.online and box.match != key)


class HostWatch:
    """A guest watches its host."""

    def __init__(self, room: Room, scores: Scores) -> None:
        self.is_away = False
        self._room, self._scores = room, scores
        self._seen_at: float | None = None
        self._left_at: float | None = None

    def step(self, game: Game, now: float) -> None:
        link, key = game.match.link, game.match.key
        host = self._room.boxes.get(link.host) if link else None
        if link and link.parting == "ended" and host and host.online and host.match == key:
            self._scores.change(partial(allplay.resumed_by_the_host, key=key))
        is_a_guest = bool(link and not link.is_host and place_in_a_match(game))
        if not is_a_guest or self._room.trouble or self._seen_at is None or (host and host.online):
            self._seen_at = now
        if not (link and is_a_guest):
            self.is_away, self._left_at = False, None
        elif not _is_elsewhere(host, key):
            is_silent = now >= self._seen_at + PATIENCE_SECONDS
            self.is_away, self._left_at = is_silent or link.host in self._room.gone, None
        else:
            self.is_away = not link.gathering
            if link.gathering or self._has_waited_enough(now):
                self._scores.change(partial(allplay.ended_by_the_host, key=key))

    def _has_waited_enough(self, now: float) -> bool:
        if self._left_at is None:
            self._left_at = now
        has_a_sheet = self._scores.sheet_heard_at > self._left_at
        wait = _WITH_A_SHEET_SECONDS if has_a_sheet else _WITH_NO_SHEET_SECONDS
        return now >= self._left_at + wait


class GuestWatch:
    """The host watches its guests. It waits for one that is off, which may be a power cut."""

    def __init__(self, room: Room, scores: Scores) -> None:
        self._room, self._scores = room, scores
        self._key = ""
        self._seen_in_it: set[str] = set()  # Any other's status may only be late.
        self._left_at: dict[str, float] = {}

    def step(self, game: Game, now: float) -> None:
        link, key = game.match.link, game.match.key
        if not (link and game.hosts_a_match) or key != self._key:
            self._key, self._seen_in_it, self._left_at = key, set(), {}
        for name in game.match.boxes[1:] if link and game.hosts_a_match else ():
            if self._has_left(name, self._room.boxes.get(name), bool(link and link.gathering), now):
                self._scores.change(partial(_dropped_from, key, name))

    def _has_left(self, name: str, box: Status | None, gathering: bool, now: float) -> bool:
        if not _is_elsewhere(box, self._key):
            self._left_at.pop(name, None)
            if box and box.online:
                self._seen_in_it.add(name)
            return gathering and name in self._room.gone  # It joins again when it is back.
        if gathering and name in self._seen_in_it:
            return True
        left_at = self._left_at.setdefault(name, now)
        return now >= max(left_at, self._scores.asked_at.get(name, left_at)) + TAKE_BACK_SECONDS


def _dropped_from(key: str, box: str, game: Game) -> Game:
    return allplay.dropped(game, box) if game.match.key == key else game
