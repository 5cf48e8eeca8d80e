"""Keeps the players and the competitions alike on every box of a room.

Each box says now and then what its rows add up to, in sixteen parts by the first digit of their
ids. A box that hears of a part unlike its own lists what it has of it, and is sent the rest.
No message depends on another, so any may be lost, repeated or late.
"""

import math
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from shutbox.rules import check_number
from shutbox_firmware.features.players import roster
from shutbox_firmware.features.players.roster import PlayerRow
from shutbox_firmware.link import messages
from shutbox_firmware.link.exchange import Publish, Received
from shutbox_firmware.link.tasks import Steps, Tasks
from shutbox_firmware.port import Port
from shutbox_firmware.store import shared
from shutbox_firmware.store.shared import CompetitionRow

_DIGITS = "0123456789abcdef"
_ALL_ROWS = "(SELECT id, stamp FROM players UNION ALL SELECT id, stamp FROM competitions)"
_EVERY_SECONDS = 10.0  # for a box that missed the last, and for what `shutbox players` has added
_PATIENCE_SECONDS = 1.0  # for an answer, before another box is asked
_MOST_JOBS = 64
_PLAYERS_IN_A_MESSAGE, _IDS_IN_A_MESSAGE = 150, 2000
_MOST_ROWS = 30_000  # with those who are merged or erased; more would not fit in `Wanted`


@dataclass(frozen=True)
class Digest:
    sums: tuple[int, ...]  # of the stamps in each part

    def __post_init__(self) -> None:
        check_number("the number of sums", len(self.sums), len(_DIGITS), len(_DIGITS))


@dataclass(frozen=True)
class Wanted:
    parts: tuple[int, ...]
    have: tuple[str, ...]  # each is "id:stamp"

    def __post_init__(self) -> None:
        check_number("the number of parts", len(self.parts), 1, len(_DIGITS))
        for part in self.parts:
            check_number("a part", part, 0, len(_DIGITS) - 1)


@dataclass(frozen=True)
class Rows:
    players: tuple[PlayerRow, ...] = ()
    competitions: tuple[CompetitionRow, ...] = ()


class Sharing:
    """It asks one box at a time, or a room of 32 would ask 31 boxes each for the same rows."""

    def __init__(self, port: Port, here: str, publish: Publish, wake: Callable[[], None]) -> None:
        self._port, self._here, self._publish = port, here, publish
        self._digest = Digest((0,) * len(_DIGITS))
        self._told_after: object = None
        self._tell_at = self._ask_at = -math.inf
        self._heard: dict[Digest, str] = {}  # and from which box; the newest is last
        self._to_take: list[Rows] = []
        self._own, self._answers = Tasks(1, when_done=wake), Tasks(_MOST_JOBS)

    def topics(self) -> list[str]:
        return ["digest/+", f"wanted/{self._here}/+", f"rows/{self._here}/+"]

    def step(self, now: float) -> None:
        if not self._own.are_done:
            return
        box = self._port.snapshot()
        may_have_changed_it = box.edits, box.saved.match.seats
        if self._to_take:
            batch, self._to_take, self._ask_at = self._to_take, [], -math.inf
            self._own.start(self._take(_together(batch)))
        elif may_have_changed_it != self._told_after or now >= self._tell_at:
            self._told_after, self._tell_at = may_have_changed_it, now + _EVERY_SECONDS
            self._own.start(self._tell())
        elif now >= self._ask_at:
            self._ask_the_next(now)

    def receive(self, message: Received, now: float) -> None:
        if message.box == self._here:
            return
        if message.kind == "digest":
            digest = messages.decode(Digest, message.payload)
            others = [(d, box) for d, box in self._heard.items() if box != message.box]
            self._heard = dict([*others[-_MOST_JOBS:], (digest, message.box)])
        elif message.kind == "wanted":
            self._answers.start(self._answer(message.box, messages.decode(Wanted, message.payload)))
        elif len(self._to_take) < _MOST_JOBS:
            self._to_take.append(messages.decode(Rows, message.payload))

    def _tell(self) -> Steps:
        before = self._digest
        self._digest = yield self._port.read(_digest_of)
        if any(self._digest.sums) or any(before.sums):  # a restore may have emptied it
            self._publish(f"digest/{self._here}", messages.encode(self._digest))

    def _ask_the_next(self, now: float) -> None:
        while self._heard:
            theirs, box = self._heard.popitem()
            pairs = enumerate(zip(theirs.sums, self._digest.sums, strict=True))
            if parts := [part for part, (their_sum, ours) in pairs if their_sum not in (0, ours)]:
                self._ask_at = now + _PATIENCE_SECONDS
                self._own.start(self._ask(box, parts))
                return

    def _ask(self, box: str, parts: list[int]) -> Steps:
        for wanted in (yield self._port.read(partial(_wanted, parts=parts))):
            self._publish(f"wanted/{box}/{self._here}", messages.encode(wanted))

    def _answer(self, box: str, wanted: Wanted) -> Steps:
        """Even with nothing, so that the other box need not wait."""
        for rows in (yield self._port.read(lambda db: list(_rows_for(db, wanted)))) or [Rows()]:
            self._publish(f"rows/{box}/{self._here}", messages.encode(rows))

    def _take(self, rows: Rows) -> Steps:
        if rows.competitions:
            yield self._port.edit(partial(_take_competitions, rows=rows))
        if not rows.players:
            return
        plan = yield self._port.read(partial(_plan_for, rows=rows))
        while plan.rows:
            if plan.renamings:
                yield self._port.request(plan.in_the_game)
            yield self._port.edit(plan.apply)
            plan = yield self._port.read(roster.tidying)


def _together(batch: list[Rows]) -> Rows:
    """Of two rows with one id, only the newer."""
    people = sorted((row for rows in batch for row in rows.players), key=lambda row: row.rank)
    competitions = tuple(row for rows in batch for row in rows.competitions)
    return Rows(tuple({row.id: row for row in people}.values()), competitions)


def _digest_of(db: sqlite3.Connection) -> Digest:
    query = f"SELECT substr(id, 1, 1), total(stamp) FROM {_ALL_ROWS} GROUP BY 1"
    sums = dict(db.execute(query).fetchall())
    return Digest(tuple(int(sums.get(digit, 0)) for digit in _DIGITS))


def _in_any_of(parts: Iterable[int]) -> str:
    """A pattern for their ids."""
    return f"[{''.join(_DIGITS[part] for part in parts)}]*"


def _wanted(db: sqlite3.Connection, parts: list[int]) -> list[Wanted]:
    """In as few messages as hold them."""
    query = f"SELECT id || ':' || stamp FROM {_ALL_ROWS} WHERE id GLOB ?"
    found: list[Wanted] = []
    for part in parts:
        have = tuple(row[0] for row in db.execute(query, [_in_any_of([part])]).fetchall())
        if found and len(found[-1].have) + len(have) <= _IDS_IN_A_MESSAGE:
            found[-1] = Wanted((*found[-1].parts, part), found[-1].have + have)
        else:
            found.append(Wanted((part,), have))
    return found


def _rows_for(db: sqlite3.Connection, wanted: Wanted) -> Iterator[Rows]:
    in_the_parts, have = _in_any_of(wanted.parts), set(wanted.have)
    people = roster.rows_where(db, "id GLOB ? ORDER BY id", in_the_parts)
    people = [row for row in people if f"{row.id}:{row.stamp}" not in have]
    for at in range(0, len(people), _PLAYERS_IN_A_MESSAGE):
        yield Rows(players=tuple(people[at : at + _PLAYERS_IN_A_MESSAGE]))
    stamps = db.execute("SELECT id, stamp FROM competitions WHERE id GLOB ?", [in_the_parts])
    for id_, stamp in stamps.fetchall():
        if f"{id_}:{stamp}" not in have and (row := shared.competition(db, id_)):
            yield Rows(competitions=(row,))


def _has_room(db: sqlite3.Connection) -> bool:
    return bool(db.execute(f"SELECT count(*) FROM {_ALL_ROWS}").fetchone()[0] < _MOST_ROWS)


def _plan_for(db: sqlite3.Connection, rows: Rows) -> roster.Plan:
    """A store that is full still takes erasures."""
    has_room = _has_room(db)
    wanted = (row for row in rows.players if has_room or roster.rows_where(db, "id = ?", row.id))
    return roster.plan_for(db, wanted)


def _take_competitions(db: sqlite3.Connection, rows: Rows) -> None:
    for row in rows.competitions:
        if _has_room(db) or shared.competition(db, row.id):
            shared.take_competition(db, row)
