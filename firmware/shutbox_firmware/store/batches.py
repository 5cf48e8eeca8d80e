"""Reads a batch of changed rows from the outbox, and takes in a batch from another store."""

import logging
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from shutbox.play.players import fold
from shutbox_firmware import codec
from shutbox_firmware.store import (
    competitions,
    erasure,
    match_copies,
    outbox,
    player_rows,
    players,
    room,
    tries,
)
from shutbox_firmware.store.outbox import Cursor, Kind
from shutbox_firmware.store.player_rows import LIVE, PlayerRow

log = logging.getLogger(__name__)

_MOST_ROWS, _USUAL_LENGTH = 200, 40_000  # A batch ends at whichever it reaches first.


@dataclass(frozen=True)
class Change:
    kind: Kind
    row: str  # It is left as JSON, so that one bad row does not hold up the rest.


@dataclass(frozen=True)
class Batch:
    after: Cursor  # This is the cursor that it answers.
    up_to: Cursor
    is_all: bool
    sender: room.Peer  # This is what the sender has noted of the reader.
    changes: tuple[Change, ...] = ()


def has_news(db: sqlite3.Connection, reader: str, after: Cursor) -> bool:
    seq = outbox.position_of(db, after)
    has_an_order = room.place_of(db).is_hub and room.peer(db, reader).wipe
    return bool(has_an_order or seq != after.seq or _waiting(db, reader, seq, most=1))


def _waiting(
    db: sqlite3.Connection, reader: str, seq: int, most: int
) -> list[tuple[int, Kind, str]]:
    """A box is sent its own rows too, so that it gets back whatever it has lost."""
    return outbox.after(db, seq, reader if room.place_of(db).is_hub else None, most)


def batch_for(db: sqlite3.Connection, reader: str, after: Cursor) -> Batch:
    seq, changes, length = outbox.position_of(db, after), list[Change](), 0
    waiting = _waiting(db, reader, seq, _MOST_ROWS + 1)
    while waiting and len(changes) < _MOST_ROWS and length < _USUAL_LENGTH:
        seq, kind, id_ = waiting.pop(0)
        row = _KINDS[kind].read(db, id_)
        changes.append(Change(kind, codec.dumps(row) if row else ""))
        length += len(changes[-1].row)
    is_unchanged = not changes and seq == after.seq
    up_to = after if is_unchanged else outbox.cursor_at(db, seq)
    rows = tuple(change for change in changes if change.row)
    return Batch(after, up_to, not waiting, room.peer(db, reader), rows)


def take(db: sqlite3.Connection, sender: str, batch: Batch) -> bool:
    """Save the batch with the cursor that follows it. Return False if it is out of date."""
    peer, is_hub = room.peer(db, sender), room.place_of(db).is_hub
    # What a box sent before it had erased its records must not refill the hub's.
    if batch.after != peer.fetched or (is_hub and peer.wipe not in (None, batch.sender.wipe)):
        return False
    if people := [change for change in batch.changes if change.kind == "player"]:
        with erasure.purging(db):
            _take_each(db, sender, people)
        if is_hub:
            _tidy_the_roster(db)
    _take_each(db, sender, [change for change in batch.changes if change.kind != "player"])
    now = room.Peer(batch.up_to, batch.sender.fetched, None if is_hub else peer.wipe)
    if now != peer or sender not in room.peers(db):
        room.put_peer(db, sender, now)
    return True


def _take_each(db: sqlite3.Connection, sender: str, changes: list[Change]) -> None:
    for change in changes:
        kind = _KINDS[change.kind]
        try:
            row = codec.loads(kind.row, change.row)
        except ValueError as error:
            log.warning("Dropped a %s from %s: %.200r", change.kind, sender, type(error).__name__)
        else:
            kind.take(db, row)


def _take_a_player(db: sqlite3.Connection, row: PlayerRow) -> None:
    old = player_rows.by_id(db, row.id)
    if old and old.revivals == row.revivals and (old.erased or row.erased):
        # If one store merged the player whom the other erased, both ids are that person's.
        into = old.merged_into or row.merged_into
        if into and not players.is_erased(db, into):
            player_rows.erase(db, players.merges_of(db, into)[-1:])
    if old and row.rank <= old.rank:
        return
    player_rows.put(db, [row], are_copies=True)
    if old and row.merged_into and row.id in players.merges_of(db, row.merged_into):
        # Two stores merged a pair opposite ways. Each gives the name that it had to the lower id.
        survivor, version = min(row.id, row.merged_into), outbox.next_version(row.version)
        player_rows.put(db, [replace(old, id=survivor, version=version)])


def _tidy_the_roster(db: sqlite3.Connection) -> None:
    """At the hub, make one player of those who were met apart, and keep each class whole."""
    repeated = f"key IN (SELECT key FROM players WHERE {LIVE} GROUP BY key HAVING count(*) > 1)"
    alike = defaultdict(list)
    for row in player_rows.where(db, f"{LIVE} AND {repeated} ORDER BY provisional, born, id"):
        alike[fold(row.name), fold(row.in_group)].append(row)
    for first, *later in alike.values():
        player_rows.merge(db, later, into=first)
    for guest in player_rows.where(db, f"{LIVE} AND provisional"):
        others = (p for p in players.called(db, guest.name) if p.id != guest.id and not p.is_pupil)
        if known := players.meant_among(list(others)):
            player_rows.put(db, [guest.as_merged(known.id)])
        else:
            player_rows.put(db, [guest.changed(provisional=False)])
    query = "SELECT DISTINCT in_group FROM players WHERE is_pupil"
    player_rows.mark_as_classes(db, [group for (group,) in db.execute(query).fetchall()])


@dataclass(frozen=True)
class _Kind:
    row: type[object]
    read: Callable[[sqlite3.Connection, str], object]
    take: Callable[[sqlite3.Connection, Any], None]


_KINDS: dict[Kind, _Kind] = {
    "player": _Kind(PlayerRow, player_rows.by_id, _take_a_player),
    "competition": _Kind(competitions.CompetitionRow, competitions.by_id, competitions.take),
    "match": _Kind(match_copies.MatchRecord, match_copies.record_of, match_copies.take),
    "try": _Kind(tries.TryRow, tries.by_id, tries.take),
}
