"""Put names to seats, and take them away again."""

from dataclasses import replace
from itertools import starmap

from shutbox.play.classroom import Markbook, Tally
from shutbox.play.game import Game
from shutbox.play.joining import seated
from shutbox.play.lineup import Guest, HeadStart
from shutbox.play.options import RIVALS_NAMES, unnamed
from shutbox.play.players import Renaming, fold
from shutbox.play.refusal import NotAllowed
from shutbox.play.standings import Seat


def named(game: Game, seat: int, guest: Guest) -> Game:
    """Put a name to a seat of the present match.

    A name that another seat has is moved from there, unless it has scored.
    """
    names = [each.name for each in game.match.seats]
    if guest.name in RIVALS_NAMES:
        raise NotAllowed("name-taken")
    for player in game.match.standings.players:
        if player.seat != seat and fold(player.name) == fold(guest.name):
            if player.scores:
                raise NotAllowed("name-taken")
            names[player.seat - 1] = unnamed(player.seat)
    names[seat - 1] = guest.name
    return _with_names(game, names, guest)


def _with_names(game: Game, names: list[str], guest: Guest) -> Game:
    if game.plays_a_fixture:
        raise NotAllowed("competition")

    def renamed(seat: Seat, name: str) -> Seat:
        if name == guest.name:
            return replace(seat, name=name, player=guest.player)
        return seat if name == seat.name else replace(seat, name=name, player="")

    match = replace(game.match, seats=tuple(map(renamed, game.match.seats, names)))
    if match.is_one_team:
        return replace(game, match=match)
    gone = {seat.name for seat in game.match.seats} - set(names)
    spare = tuple("" if name in gone else name for name in game.options.names)
    queue = tuple(other for other in game.queue if fold(other.name) != fold(guest.name))
    # A head start goes with its seat, so that the rematch has it too.
    was_called = game.match.seats[names.index(guest.name)].name
    head_starts = tuple(
        HeadStart(guest.name, each.points, guest.player) if each.name == was_called else each
        for each in game.head_starts
    )
    game = replace(game.with_settings(names=spare), queue=queue, head_starts=head_starts)
    return seated(game, match).with_settings(players=game.rules.players)


def renamed(game: Game, change: Renaming) -> Game:
    """Rename a player everywhere in the game. One who is erased leaves a seat with no name."""
    new = Guest(change.now.name, change.now.id) if change.now else Guest("")

    def is_them(name: str, player: str) -> bool:
        return player == change.id if player else fold(name) == fold(change.bare_name) != ""

    def guests(old: tuple[Guest, ...]) -> tuple[Guest, ...]:
        return tuple(new if is_them(guest.name, guest.player) else guest for guest in old)

    def seat(number: int, old: Seat) -> Seat:
        if old.rival:
            return old
        # Another box's seat has no id here. To be sure of an erasure, a namesake's goes too.
        may_be_them = not game.match.is_here(number) and _without_a_group(old.name) == change.name
        if is_them(old.name, old.player) or (may_be_them and not change.now):
            return replace(old, name=new.name or unnamed(number), player=new.player)
        return old

    spare = guests(tuple(Guest(name, game.id_of(name)) for name in game.options.names))
    their_seats = {s.name for s in game.match.seats if is_them(s.name, s.player)}

    def group_of(tally: Tally) -> str:
        has_their_name = tally.group in their_seats or is_them(tally.group, "")
        has_their_id = bool(tally.player) and tally.player == change.id
        return new.name if has_their_name or has_their_id else tally.group

    markbook = game.markbook.regrouped(group_of)
    head_starts = (
        HeadStart(new.name, each.points, new.player)
        if each.name in their_seats or is_them(each.name, each.player)
        else each
        for each in game.head_starts
    )
    fixture = game.fixture
    if fixture:
        called = enumerate(guests(fixture.guests), 1)
        fixture = replace(
            fixture, guests=tuple(g if g.name else Guest(unnamed(n)) for n, g in called)
        )
    return replace(
        game.with_settings(names=tuple(guest.name for guest in spare)),
        match=replace(game.match, seats=tuple(starmap(seat, enumerate(game.match.seats, 1)))),
        markbook=markbook,
        queue=tuple(guest for guest in dict.fromkeys(guests(game.queue)) if guest.name),
        known=tuple(guest for guest in spare if guest.player),
        fixture=fixture,
        head_starts=tuple(each for each in head_starts if each.name),
    )


def _without_a_group(name: str) -> str:
    return name.partition(" (")[0] or name


def without_name(game: Game, name: str) -> Game:
    """Erase a name from every seat that has it, whoever sits there."""
    everywhere = (*(Guest(s.name, s.player) for s in game.match.seats), *game.queue, *game.known)
    everywhere += tuple(Guest(each.name, each.player) for each in game.head_starts)
    ids = {each.player for each in everywhere if fold(each.name) == fold(name)}
    for id_ in {"", *ids}:
        game = renamed(game, Renaming(id_, name, None))
    return game


def without_records(game: Game) -> Game:
    """Clear the marks and the last match. A match under way is not a record yet, so it stays."""
    return replace(game if game.under_way else game.without_its_match(), markbook=Markbook())
