"""Records the store's place in its room, and how far it has got with each of the others there.

The hub has every box as a peer, and a box has only the hub.
"""

import sqlite3
from dataclasses import astuple, dataclass

from shutbox_firmware import codec
from shutbox_firmware.store import outbox
from shutbox_firmware.store.corruption import decoding
from shutbox_firmware.store.outbox import START, Cursor


@dataclass(frozen=True)
class Place:
    """A box on its own has no room and no name, and is its own hub."""

    room: str = ""
    box: str = ""
    is_hub: bool = True


ALONE = Place()


@dataclass(frozen=True)
class Wipe:
    """This is the hub's order to a box to erase its records, after "Erase all records"."""

    id: str
    up_to: Cursor  # The hub had fetched this much from the box.
    at: int | None  # This is the Unix time of the erasure, if the hub knew it.


@dataclass(frozen=True)
class Peer:
    fetched: Cursor = START  # This is how far this store has read the peer's outbox.
    acknowledged: Cursor = START  # This is how far the peer has read this one's.
    # At the hub this is an order that is still to be obeyed, and at a box the last one that was.
    wipe: Wipe | None = None


def place_of(db: sqlite3.Connection) -> Place:
    row = db.execute("SELECT name, box, is_hub FROM room").fetchone()
    return Place(row[0], row[1], bool(row[2])) if row else ALONE


def set_place(db: sqlite3.Connection, place: Place) -> None:
    db.execute("REPLACE INTO room VALUES (1, ?, ?, ?)", astuple(place))


def peer_from(doc: str) -> Peer:
    with decoding("a linked box's row"):
        return codec.loads(Peer, doc)


def peers(db: sqlite3.Connection) -> dict[str, Peer]:
    rows = db.execute("SELECT name, doc FROM peers ORDER BY name").fetchall()
    return {name: peer_from(doc) for name, doc in rows}


def peer(db: sqlite3.Connection, name: str) -> Peer:
    row = db.execute("SELECT doc FROM peers WHERE name = ?", [name]).fetchone()
    return peer_from(row[0]) if row else Peer()


def put_peer(db: sqlite3.Connection, name: str, changed: Peer) -> None:
    db.execute("REPLACE INTO peers VALUES (?, ?)", [name, codec.dumps(changed)])


def forget(db: sqlite3.Connection, name: str) -> None:
    db.execute("DELETE FROM peers WHERE name = ?", [name])


def yet_to_erase(db: sqlite3.Connection) -> list[str]:
    """Return the boxes that have not heard of the hub's latest erasure."""
    [latest] = db.execute(
        """SELECT ifnull(max(seq), 0) FROM players CROSS JOIN outbox
           WHERE erased AND kind = 'player' AND outbox.id = players.id"""
    ).fetchone()
    return [
        name
        for name, each in peers(db).items()
        if each.wipe or outbox.position_of(db, each.acknowledged) < latest
    ]
