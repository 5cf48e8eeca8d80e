"""Sitting down for the next match, getting up again, and being called to one."""

from collections.abc import Iterable
from dataclasses import replace

from shutbox.play.game import Game
from shutbox.play.lineup import Fixture, Guest
from shutbox.play.options import MAX_NAME_LENGTH, clean_name, unnamed
from shutbox.play.players import Person, fold
from shutbox.play.refusal import Refusal
from shutbox.rules import MAX_PLAYERS

LONGEST_QUEUE = 36


def waiting(game: Game) -> tuple[Guest, ...]:
    """Those whom a newcomer joins.

    The last match's players get a rematch only until somebody else sits down, and must then sit
    down again. Names in the settings file are always in.
    """
    if game.queue:
        return game.queue
    have_played = {seat.name for seat in game.match.seats if game.match.key}
    names = filter(None, game.options.names[: game.rules.players])
    staying = (name for name in names if name in game.file_names or name not in have_played)
    return tuple(Guest(name, game.id_of(name)) for name in staying)


def is_the_same(guest: Guest, person: Person) -> bool:
    if guest.player and person.id:
        return guest.player == person.id
    return fold(guest.name) == fold(person.name)


def sat_down(game: Game, person: Person) -> Game:
    """At the end of the queue, or where they are in it already. Their id may be empty."""
    queue = waiting(game)
    if any(is_the_same(guest, person) for guest in queue):
        return replace(game, queue=queue)
    if game.fixed_rules.get("players"):
        raise Refusal("one-team")
    if len(queue) >= LONGEST_QUEUE:
        raise Refusal("queue-full")
    name = name_among(person, (guest.name for guest in queue))
    return replace(game, queue=(*queue, Guest(name, person.id)))


def name_among(person: Person, others: Iterable[str]) -> str:
    """With their group, or a number, if somebody else goes by their name."""
    taken = {fold(name) for name in (*others, *map(unnamed, range(1, MAX_PLAYERS + 1)))}
    endings = ["", f" ({person.group[:8]})" if person.group else ""]
    endings += [f" {number}" for number in range(2, len(taken) + 2)]
    names = (clean_name(person.name[: MAX_NAME_LENGTH - len(end)] + end) for end in endings)
    return next(name for name in names if fold(name) not in taken)


def got_up(game: Game, name: str) -> Game:
    """Out of the next match, whether they had sat down for it or were due a rematch."""
    in_line = game.queue or tuple(
        Guest(other, game.id_of(other)) for other in game.options.names[: game.rules.players]
    )
    staying = tuple(guest for guest in in_line if guest.name and guest.name != name)
    if not any(guest.name == name for guest in in_line):
        return game
    return replace(game if staying else game.with_settings(names=()), queue=staying)


def is_free(game: Game) -> bool:
    """Whether a competition may call a match to this box."""
    return game.stage == "lobby" or not (game.under_way or game.stage == "waiting")


def called(game: Game, fixture: Fixture | None) -> Game:
    """It can be repeated, or come late. A match whose fixture is taken away goes on as casual."""
    if fixture and game.outcome and fixture.key == game.outcome.key:
        fixture = None
    if fixture and fixture.rules.tiles > game.rules.tiles:
        raise Refusal("other-rules")
    return game if fixture == game.fixture else replace(game, fixture=fixture)
