"""One match on several boxes. The host keeps the true copy, and each box plays its own seats.

Every step here can be repeated, or come late, and changes nothing the second time.
"""

from dataclasses import dataclass, replace

from shutbox.classroom import TEAM_NAME, Classroom
from shutbox.game import Game
from shutbox.match import Link, Match
from shutbox.moves import Lids
from shutbox.options import MAX_NAME_LENGTH, clean_name, unnamed
from shutbox.rules import MAX_PLAYERS, Rules, check_number
from shutbox.standings import Seat
from shutbox.turn import Throw, Turn

MAX_SEATS = 40
_MOST_ROUNDS = 100_000


@dataclass(frozen=True)
class Offer:
    key: str
    host: str
    rules: Rules
    classroom: Classroom | None


@dataclass(frozen=True)
class Result:
    """A finished turn, as other boxes know it. In its match, the round and the seat are its id."""

    round: int
    seat: int
    open: Lids


@dataclass(frozen=True)
class Request:
    """From a guest, again and again until the match is over."""

    key: str
    names: tuple[str, ...]
    results: tuple[Result, ...]


@dataclass(frozen=True)
class Sheet:
    """From the host. That a result is on it is its acknowledgement."""

    key: str
    gathering: bool
    seats: tuple[Seat, ...]
    results: tuple[Result, ...]


def _own_seats(game: Game, players: int | None, here: str) -> tuple[Seat, ...]:
    """A seat with no name is called after its box."""
    names = [seat.name for seat in game.next_match(players).seats]

    def called(number: int, name: str) -> str:
        if name not in (unnamed(number), TEAM_NAME):
            return name
        return here if len(names) == 1 else clean_name(f"{here[: MAX_NAME_LENGTH - 2]} {number}")

    return tuple(Seat(called(*seat), box=here) for seat in enumerate(names, 1))


def _waiting_for(game: Game, offer: Offer, players: int | None, here: str) -> Game:
    seats = _own_seats(game, players, here)
    match = Match(offer.rules, seats, (), offer.classroom, offer.key, Link(offer.host, here))
    return replace(game, match=match, turn=Turn(1, 1, offer.rules.lids), stage="waiting")


def offered(game: Game, here: str, key: str) -> Game:
    match = game.next_match()
    return _waiting_for(game, Offer(key, here, match.rules, match.classroom), None, here)


def accepted(game: Game, offer: Offer, players: int | None, here: str) -> Game:
    return _waiting_for(game, offer, players, here)


def offer_of(game: Game) -> Offer | None:
    match, link = game.match, game.match.link
    if link and link.is_host and link.gathering and game.stage != "lobby":
        return Offer(match.key, link.host, match.rules, match.classroom)
    return None


def begun(game: Game) -> Game:
    """The host's tap, once another box has joined."""
    match, link = game.match, game.match.link
    if not (link and offer_of(game) and len(match.boxes) > 1):
        return game
    return _after_news(game, replace(match, link=replace(link, gathering=False)))


def dropped(game: Game, box: str) -> Game:
    if not game.under_way:
        return game
    match = game.match
    seats = (
        replace(seat, left=seat.left or match.standings.round) if seat.box == box else seat
        for seat in match.seats
    )
    return _after_news(game, replace(match, seats=tuple(seats)))


def request_of(game: Game, known: Sheet | None) -> Request | None:
    """What a guest has to tell its host, given the last that it heard."""
    match, link = game.match, game.match.link
    if not link or link.is_host or link.over or game.stage == "lobby":
        return None
    heard = known.results if known and known.key == match.key else ()
    own = [_result(turn) for turn in match.turns if match.is_here(turn.seat)]
    names = tuple(seat.name for seat in match.seats if seat.box == link.here)
    # A guest waits for each round to be confirmed, so no earlier result can be missing.
    return Request(match.key, names, tuple(r for r in own[-MAX_PLAYERS:] if r not in heard))


def sheet_of(match: Match) -> Sheet | None:
    link = match.link
    if not link or not link.is_host:
        return None
    return Sheet(match.key, link.gathering, match.seats, tuple(map(_result, match.turns)))


def with_request(game: Game, box: str, request: Request) -> Game:
    """At the host. Raises ValueError for what no honest box would send."""
    match, link = game.match, game.match.link
    if (
        not (link and link.is_host and game.under_way and request.key == match.key)
        or box == link.here
    ):
        return game
    check_number("the number of seats", len(request.names), 1, MAX_PLAYERS)
    if (
        link.gathering
        and box not in match.boxes
        and len(match.seats) + len(request.names) <= MAX_SEATS
    ):
        seats = (Seat(clean_name(name) or box, box=box) for name in request.names)
        match = replace(match, seats=(*match.seats, *seats))
    for result in () if link.gathering else request.results:
        turn = _turn(match, result)
        if match.seats[result.seat - 1].box != box:
            raise ValueError(f"seat {result.seat} is not at that box")
        if result.round == match.standings.round and result.seat in match.standings.due:
            match = match.with_turn(turn)
    return game if match is game.match else _after_news(game, match)


def with_sheet(game: Game, host: str, sheet: Sheet) -> Game:
    """At a guest. It only ever adds to what is known, so an old sheet can undo nothing."""
    match, link = game.match, game.match.link
    if not link or link.is_host or link.over or game.stage == "lobby":
        return game
    if (host, sheet.key) != (link.host, match.key) or (sheet.gathering and not link.gathering):
        return game
    _check_seats(sheet.seats)
    if link.here not in (seat.box for seat in sheet.seats):
        return game if sheet.gathering else game.abandoned()  # it began without us
    if link.gathering:
        seats = sheet.seats
    else:
        pairs = zip(match.seats, sheet.seats, strict=True)
        seats = tuple(replace(ours, left=ours.left or theirs.left) for ours, theirs in pairs)
    match = replace(match, seats=seats)
    true = replace(match, turns=tuple(_turn(match, result) for result in sheet.results))
    ids = {(turn.round, turn.seat) for turn in true.turns}
    if len(ids) < len(true.turns) or all(seat.left for seat in seats):
        raise ValueError("it has a turn twice, or nobody left")
    have = {(turn.round, turn.seat) for turn in match.turns}
    kept = (  # a turn that the host did not get before it dropped its box never counts
        turn
        for turn in match.turns
        if (turn.round, turn.seat) in ids or sheet.seats[turn.seat - 1].left is None
    )
    news = (turn for turn in true.turns if (turn.round, turn.seat) not in have)
    current = all(
        ours.left == theirs.left for ours, theirs in zip(seats, sheet.seats, strict=False)
    )
    link = replace(
        link,
        gathering=sheet.gathering,
        confirmed=max(link.confirmed, true.standings.round if current else 1),
        over=current and bool(true.standings.winners),
    )
    match = replace(match, turns=(*kept, *news), link=link)
    return game if match == game.match else _after_news(game, match)


def _check_seats(seats: tuple[Seat, ...]) -> None:
    check_number("the number of seats", len(seats), 1, MAX_SEATS)
    for seat in seats:
        odd_round = seat.left is not None and not 1 <= seat.left <= _MOST_ROUNDS
        if odd_round or (seat.joined, seat.start) != (1, 0) or not seat.name or not seat.box:
            raise ValueError("a seat is not as all-play makes them")
        if (clean_name(seat.name), clean_name(seat.box)) != (seat.name, seat.box):
            raise ValueError("a seat's name is not clean")


def _result(turn: Turn) -> Result:
    return Result(turn.round, turn.seat, turn.open)


def _turn(match: Match, result: Result) -> Turn:
    """Its dice were not seen here, so it is kept as one move with real dice would be."""
    check_number("a seat", result.seat, 1, len(match.seats))
    check_number("a round", result.round, 1, _MOST_ROUNDS)
    if not result.open <= match.rules.lids:
        raise ValueError("a result has a lid that this game has not")
    shut = tuple(sorted(match.rules.lids - result.open))
    return Turn(result.seat, result.round, result.open, (Throw((), shut),))


def _after_news(game: Game, match: Match) -> Game:
    game = game.with_match(match)
    void = game.stage in ("due", "playing") and game.turn.seat not in match.standings.due
    return game.moved_on() if void or game.stage == "waiting" else game
