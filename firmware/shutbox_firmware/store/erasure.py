"""Takes erased players out of every file in the state folder."""

import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from shutbox.play import naming
from shutbox.play.lineup import Guest
from shutbox.play.players import Person, fold
from shutbox_firmware.store import folder as files
from shutbox_firmware.store import player_rows, players, state
from shutbox_firmware.store.corruption import Corrupt, code_of, is_corruption


def erase(db: sqlite3.Connection, ids: Collection[str]) -> None:
    with purging(db):
        player_rows.erase(db, ids)


@contextmanager
def purging(db: sqlite3.Connection) -> Iterator[None]:
    """Remove every trace of whoever is erased in the block.

    The other files are done before this store's change is committed, so a power cut misses none.
    """
    people, erased = players.everybody(db), players.erased_ids(db)
    yield
    if ids := players.erased_ids(db) - erased:
        gone = [person for person in people if person.id in ids]
        _purge(db, ids, gone)
        store = Path(db.execute("PRAGMA database_list").fetchone()[2])
        if store.name == files.STORE:
            _purge_the_folder(store.parent, ids, gone)


def _purge(db: sqlite3.Connection, ids: Collection[str], people: list[Person]) -> None:
    db.executemany("DELETE FROM tries WHERE player = ?", [(id_,) for id_ in ids])
    typed = {fold(person.name) for person in people}
    file = state.saved_settings(db)  # The game keeps what the settings file said, names and all.
    names = tuple("" if fold(name) in typed else name for name in file.options.names)
    state.rewrite(
        db,
        lambda game: naming.renamed(
            game,
            {
                g: Guest("")
                for g in naming.guests_in(game)
                if not g.player and fold(g.name) in typed
            },
        ),
        replace(file, options=replace(file.options, names=names)),
    )
    files.rewrite_table(db, "players")


def _purge_the_folder(folder: Path, ids: set[str], people: list[Person]) -> None:
    # Nothing can find every name in a damaged file, and what could be read of it was rescued.
    for path in files.damaged_copies(folder):
        path.unlink()
    for path in folder.glob(files.KEPT_COPY.format("*")):
        try:
            _purge_a_copy(path, ids, people)
        except files.TooNew:
            files.delete(path)
        except (sqlite3.Error, Corrupt, UnicodeDecodeError) as error:
            if not (is_corruption(error) or code_of(error) == sqlite3.SQLITE_ERROR):
                raise
            files.delete(path)


def _purge_a_copy(path: Path, ids: set[str], people: list[Person]) -> None:
    """Erase them by name too, since a copy of another box's store has other ids for them."""
    kept_at, places = path.stat().st_mtime, {(fold(p.name), fold(p.group)) for p in people}
    with closing(files.connect(path)) as db:
        files.migrate(db, path)
        with db:
            theirs = [
                person
                for person in players.everybody(db)
                if person.id in ids or (fold(person.name), fold(person.group)) in places
            ]
            player_rows.erase(db, ids | {person.id for person in theirs})
            _purge(db, players.erased_ids(db), [*people, *theirs])
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    os.utime(path, (kept_at, kept_at))  # The settings page shows when the copy was kept.
