"""Players sit down for the next match and get up again, and competitions call matches."""

from collections.abc import Iterable
from dataclasses import replace

from shutbox.play.game import Game
from shutbox.play.lineup import Fixture, Guest
from shutbox.play.options import GENERIC_NAMES, MAX_NAME_LENGTH, clean_name
from shutbox.play.players import Person, fold
from shutbox.play.refusal import NotAllowed

LONGEST_QUEUE = 36
_LEAST_OF_A_GROUP = 8  # A long name gives way to this many letters of its group.


def next_up(game: Game) -> tuple[Guest, ...]:
    """Return the named guests who will play next, or later, if nobody else comes."""
    names = filter(None, game.options.names[: game.rules.players])
    return game.queue or tuple(Guest(name, game.id_of(name)) for name in names)


def waiting(game: Game) -> tuple[Guest, ...]:
    """Return the queue that a newcomer would join.

    The last match's players get a rematch only until somebody else sits down, and must then sit
    down again. Names in the settings file are always in.
    """
    seats = game.match.seats if game.match.key else ()
    have_played = {fold(seat.name) for seat in seats} - set(map(fold, game.file_names))
    return game.queue or tuple(g for g in next_up(game) if fold(g.name) not in have_played)


def place_of(person: Person, guests: Iterable[Guest]) -> int | None:
    """Return the person's index among the guests, or None."""

    def is_them(guest: Guest) -> bool:
        if guest.player and person.id:
            return guest.player == person.id
        return fold(guest.name) == fold(person.name)

    return next((place for place, guest in enumerate(guests) if is_them(guest)), None)


def sat_down(game: Game, person: Person) -> Game:
    """Add a person to the end of the queue, unless they are in it. Their id may be empty."""
    queue = waiting(game)
    if place_of(person, queue) is not None:
        return replace(game, queue=queue)
    if game.fixed_rules.get("players"):
        raise NotAllowed("one-team")
    if len(queue) >= LONGEST_QUEUE:
        raise NotAllowed("queue-full")
    name = name_among(person, (guest.name for guest in queue))
    return replace(game, queue=(*queue, Guest(name, person.id)))


def name_among(person: Person, others: Iterable[str]) -> str:
    """Return the person's name, with their group or a number added if it is already taken."""
    taken = {fold(name) for name in (*others, *GENERIC_NAMES)}
    room = max(_LEAST_OF_A_GROUP, MAX_NAME_LENGTH - len(f"{person.name} ()"))
    endings = ["", f" ({person.group[:room].rstrip()})" if person.group else ""]
    endings += [f" {number}" for number in range(2, len(taken) + 2)]
    names = (clean_name(person.name[: MAX_NAME_LENGTH - len(end)] + end) for end in endings)
    return next(name for name in names if fold(name) not in taken)


def got_up(game: Game, name: str) -> Game:
    """Take a guest out of the next match, whether they had sat down or were due a rematch."""
    staying = tuple(guest for guest in next_up(game) if guest.name != name)
    if staying == next_up(game):
        return game
    return replace(game if staying else game.with_settings(names=()), queue=staying)


def is_free(game: Game) -> bool:
    """Return whether a competition may call a match to this box."""
    return game.stage == "lobby" or not (game.under_way or game.stage == "waiting")


def called(game: Game, fixture: Fixture | None) -> Game:
    """Set or clear the fixture. The call may safely be repeated or come late.

    A match whose fixture is taken away goes on as a casual one.
    """
    if fixture and fixture.key == game.finished_fixture:
        fixture = None
    if fixture and fixture.rules.tiles > game.rules.tiles:
        raise NotAllowed("other-rules")
    return game if fixture == game.fixture else replace(game, fixture=fixture)
