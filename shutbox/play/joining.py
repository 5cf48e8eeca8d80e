"""Players can join a match that is under way, and leave it."""

from dataclasses import replace

from shutbox.play.game import Game
from shutbox.play.lineup import Guest, fixture_key_of
from shutbox.play.match import Match
from shutbox.play.options import unnamed
from shutbox.play.players import fold
from shutbox.play.refusal import Reason
from shutbox.play.turn import Throw
from shutbox.rules import MAX_PLAYERS


def why_nobody_can_join(game: Game) -> Reason | None:
    match, standings = game.match, game.match.standings
    if not game.under_way:
        return "no-match"
    if match.link:
        return "all-play"
    if game.plays_a_fixture:
        return "competition"
    if match.is_one_team:
        return "one-team"
    if len(match.people) == MAX_PLAYERS:
        return "seats-full"
    if standings.is_playoff(standings.round):
        return "play-off"
    turn_begun = game.stage == "playing" and game.turn_as_seen.throws not in ((), (Throw(()),))
    if turn_begun or any(turn.round == standings.round for turn in match.turns):
        return "mid-round"
    return None


def why_nobody_can_leave(game: Game) -> Reason | None:
    link = game.match.link
    if not game.under_way:
        return "no-match"
    if game.plays_a_fixture:
        return "competition"  # Otherwise either player could win by taking the other out.
    if link and link.gathering:
        return "not-started"
    if link:
        return None if link.is_host else "host-drops"
    staying = sum(seat.left is None for seat in game.match.people)
    return "lone-player" if staying == 1 else None


def newcomer(game: Game) -> Guest:
    """Return the guest who would join next."""
    taken = [fold(seat.name) for seat in game.match.seats]
    spare = (Guest(name, game.id_of(name)) for name in game.options.names if name)
    waiting = (guest for guest in (*game.queue, *spare) if fold(guest.name) not in taken)
    return next(waiting, Guest(unnamed(len(taken) + 1)))


def joined(game: Game) -> Game:
    guest = newcomer(game)
    game = replace(game, queue=tuple(other for other in game.queue if other != guest))
    return seated(game, game.match.joined_by(guest.name, guest.player))


def left_by(game: Game, seat: int) -> Game:
    game = seated(game, game.match.left_by(seat))
    turn_is_void = seat == game.turn.seat or game.match.standings.winners
    return game.moved_on() if turn_is_void and game.stage in ("due", "playing") else game


def seated(game: Game, match: Match) -> Game:
    """Put in a match whose seats have changed, and name the next match after those who stay."""
    if fixture_key_of(match):
        return game.with_match(match)
    staying = [
        "" if seat.name == unnamed(number) else seat.name
        for number, seat in enumerate(match.seats, 1)
        if seat.left is None and not seat.rival
    ]
    names = (*staying, *(name for name in game.options.names if name and name not in staying))
    game = game.with_settings(names=names[:MAX_PLAYERS], players=len(staying))
    known = tuple(Guest(seat.name, seat.player) for seat in match.seats if seat.player)
    return replace(game, known=known).with_match(match)
