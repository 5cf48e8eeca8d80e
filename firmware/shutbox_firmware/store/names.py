"""Looks up the names in a game. The saved game has players' ids in their place."""

import sqlite3
from collections.abc import Iterable

from shutbox.play import naming
from shutbox.play.game import Game
from shutbox.play.lineup import Guest
from shutbox.play.players import Person
from shutbox.play.seating import name_among
from shutbox_firmware.store import players


def _players_of(db: sqlite3.Connection, game: Game) -> dict[Guest, Person | None]:
    in_class = game.options.mode == "class"
    return {
        guest: players.by_id(db, guest.player)
        if guest.player
        else players.meant_by(db, guest.name, in_class)
        for guest in naming.guests_in(game)
    }


def changes_to(db: sqlite3.Connection, game: Game) -> dict[Guest, Guest]:
    """Return what `naming.renamed` needs to give the game its players' present names and ids."""
    people = _players_of(db, game)
    names = _distinct_names(db, filter(None, people.values()))

    def now(guest: Guest, person: Person | None) -> Guest:
        if person:
            return Guest(names[person.id], person.id)
        # Another box's player keeps the name that came with them, until the game is next loaded.
        has_no_name = guest.name == guest.player or players.is_erased(db, guest.player)
        return Guest("", guest.player) if has_no_name else guest

    changes = {guest: now(guest, person) for guest, person in people.items()}
    return {old: new for old, new in changes.items() if new != old}


def _distinct_names(db: sqlite3.Connection, people: Iterable[Person]) -> dict[str, str]:
    """Return a different name for each id. A pupil's has their class only if it must."""
    names: dict[str, str] = {}
    for person in sorted(dict.fromkeys(people), key=lambda person: bool(person.group)):
        seated = person if person.is_pupil else players.as_seated(db, person)
        names[person.id] = name_among(seated, names.values())
    return names


def looked_up(db: sqlite3.Connection, game: Game) -> Game:
    return naming.renamed(game, changes_to(db, game))


def with_ids_only(db: sqlite3.Connection, game: Game) -> Game:
    """Put each player's id in place of their name. Only somebody who is new keeps theirs."""
    found = _players_of(db, game).items()
    ids = {guest: person.id if person else guest.player for guest, person in found}
    return naming.renamed(game, {guest: Guest(id_, id_) for guest, id_ in ids.items() if id_})
