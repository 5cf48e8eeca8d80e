"""Putting names to seats, and taking them away again."""

from dataclasses import replace

from shutbox.play.classroom import Markbook
from shutbox.play.game import Game
from shutbox.play.options import clean_name, unnamed
from shutbox.play.refusal import Refusal
from shutbox.rules import MAX_PLAYERS, check_number


def seat_names(game: Game, next_match: bool) -> list[str]:
    """Those of the match being played, or else those of all nine seats for the next."""
    if next_match:
        return [game.options.name_for(seat) for seat in range(1, MAX_PLAYERS + 1)]
    return [seat.name for seat in game.match.seats]


def named(game: Game, seat: int, name: str, next_match: bool) -> Game:
    """An empty name clears the seat."""
    names = seat_names(game, next_match)
    check_number("seat", seat, 1, len(names))
    names[seat - 1] = clean_name(name) or unnamed(seat)
    if [other.casefold() for other in names].count(names[seat - 1].casefold()) > 1:
        raise Refusal("name-taken")
    if next_match:
        chosen = tuple("" if name == unnamed(n) else name for n, name in enumerate(names, 1))
        return game.with_settings(names=chosen)
    old = game.match.seats[seat - 1].name
    seats = (replace(s, name=name) for s, name in zip(game.match.seats, names, strict=True))
    match = replace(game.match, seats=tuple(seats))
    if match.is_one_team:
        return replace(game, match=match)
    return _without_in_options(game, old).seated(match).with_settings(players=game.rules.players)


def has_scores_under_a_name(game: Game, seat: int) -> bool:
    """Then a new name would take somebody's scores from them."""
    players = game.match.standings.players
    return any(p.seat == seat and p.scores and p.name != unnamed(seat) for p in players)


def without_name(game: Game, name: str) -> Game:
    seats = (
        replace(seat, name=unnamed(number)) if seat.name == name else seat
        for number, seat in enumerate(game.match.seats, 1)
    )
    tallies = tuple(tally for tally in game.markbook.tallies if tally.group != name)
    return replace(
        _without_in_options(game, name),
        match=replace(game.match, seats=tuple(seats)),
        markbook=replace(game.markbook, tallies=tallies),
    )


def without_records(game: Game) -> Game:
    """A match that is being played is not a record yet, and stays."""
    if game.under_way:
        return replace(game, markbook=Markbook())
    return replace(Game.fresh(game.rules, game.options), broken=game.broken)


def _without_in_options(game: Game, name: str) -> Game:
    names = tuple("" if other == name else other for other in game.options.names)
    return game.with_settings(names=names)
