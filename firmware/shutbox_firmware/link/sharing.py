"""Keeps the players and the competitions alike on every box of a room.

Each box says now and then what its rows add up to, in sixteen parts by the first digit of their
ids. A box that hears of a part unlike its own lists what it has of it, and is sent the rest.
Nothing is remembered between messages, so any may be lost, repeated or late.
"""

import math
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from shutbox.rules import check_number
from shutbox_firmware.link import messages
from shutbox_firmware.link.errands import Errands, Steps
from shutbox_firmware.link.exchange import Publish, Received
from shutbox_firmware.port import Port
from shutbox_firmware.store import roster, shared
from shutbox_firmware.store.roster import PlayerRow
from shutbox_firmware.store.shared import CompetitionRow

_DIGITS = "0123456789abcdef"
_ALL_ROWS = "(SELECT id, stamp FROM players UNION ALL SELECT id, stamp FROM competitions)"
_EVERY_SECONDS = 10.0  # for a box that missed the last, and for what `shutbox players` has added
_MOST_JOBS = 48
_PLAYERS_IN_A_MESSAGE = 150
_MOST_ROWS = 30_000  # with those who are merged or erased; more would not fit in `Wanted`


@dataclass(frozen=True)
class Digest:
    sums: tuple[int, ...]  # of the stamps in each part

    def __post_init__(self) -> None:
        check_number("the number of sums", len(self.sums), len(_DIGITS), len(_DIGITS))


@dataclass(frozen=True)
class Wanted:
    part: int
    have: tuple[str, ...]  # each is "id:stamp"

    def __post_init__(self) -> None:
        check_number("a part", self.part, 0, len(_DIGITS) - 1)


@dataclass(frozen=True)
class Rows:
    players: tuple[PlayerRow, ...] = ()
    competitions: tuple[CompetitionRow, ...] = ()


class Sharing:
    def __init__(self, port: Port, here: str, publish: Publish) -> None:
        self._port, self._here, self._publish = port, here, publish
        self._digest = Digest((0,) * len(_DIGITS))
        self._told_after: object = None
        self._tell_at = -math.inf
        self._errands = Errands(_MOST_JOBS)

    def topics(self) -> list[str]:
        return ["digest/+", f"wanted/{self._here}/+", f"rows/{self._here}/+"]

    def step(self, now: float) -> None:
        box = self._port.snapshot()
        may_have_changed_it = box.edits, box.saved.match.seats
        if may_have_changed_it != self._told_after or now >= self._tell_at:
            self._told_after, self._tell_at = may_have_changed_it, now + _EVERY_SECONDS
            self._errands.start(self._tell())

    def receive(self, message: Received, now: float) -> None:
        if message.box == self._here:
            return
        if message.kind == "digest":
            self._errands.start(self._ask(message.box, messages.decode(Digest, message.payload)))
        elif message.kind == "wanted":
            self._errands.start(self._answer(message.box, messages.decode(Wanted, message.payload)))
        else:
            self._errands.start(self._take(messages.decode(Rows, message.payload)))

    def _tell(self) -> Steps:
        self._digest = yield self._port.read(_digest_of)
        if any(self._digest.sums):
            self._publish(f"digest/{self._here}", messages.encode(self._digest))

    def _ask(self, box: str, theirs: Digest) -> Steps:
        pairs = enumerate(zip(theirs.sums, self._digest.sums, strict=True))
        if parts := [part for part, (their_sum, our_sum) in pairs if their_sum not in (0, our_sum)]:
            for wanted in (yield self._port.read(partial(_wanted, parts=parts))):
                self._publish(f"wanted/{box}/{self._here}", messages.encode(wanted))

    def _answer(self, box: str, wanted: Wanted) -> Steps:
        for rows in (yield self._port.read(lambda db: list(_rows_for(db, wanted)))):
            self._publish(f"rows/{box}/{self._here}", messages.encode(rows))

    def _take(self, rows: Rows) -> Steps:
        if rows.competitions:
            yield self._port.edit(partial(_take_competitions, rows=rows))
        plan = yield self._port.read(partial(_plan_for, rows=rows))
        while plan.rows:
            if plan.renamings:
                yield self._port.request(plan.in_the_game)
            yield self._port.edit(plan.apply)
            plan = yield self._port.read(roster.tidying)


def _digest_of(db: sqlite3.Connection) -> Digest:
    query = f"SELECT substr(id, 1, 1), total(stamp) FROM {_ALL_ROWS} GROUP BY 1"
    sums = dict(db.execute(query).fetchall())
    return Digest(tuple(int(sums.get(digit, 0)) for digit in _DIGITS))


def _wanted(db: sqlite3.Connection, parts: list[int]) -> list[Wanted]:
    query = f"SELECT id || ':' || stamp FROM {_ALL_ROWS} WHERE id GLOB ?"
    return [
        Wanted(part, tuple(row[0] for row in db.execute(query, [f"{_DIGITS[part]}*"]).fetchall()))
        for part in parts
    ]


def _rows_for(db: sqlite3.Connection, wanted: Wanted) -> Iterator[Rows]:
    in_the_part, have = f"{_DIGITS[wanted.part]}*", set(wanted.have)
    people = roster.rows_where(db, "id GLOB ? ORDER BY id", in_the_part)
    people = [row for row in people if f"{row.id}:{row.stamp}" not in have]
    for at in range(0, len(people), _PLAYERS_IN_A_MESSAGE):
        yield Rows(players=tuple(people[at : at + _PLAYERS_IN_A_MESSAGE]))
    stamps = db.execute("SELECT id, stamp FROM competitions WHERE id GLOB ?", [in_the_part])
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
