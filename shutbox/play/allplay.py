"""All-play is one match on several boxes.

The host keeps the true copy, and each box plays its own seats.

Every step here can be repeated, or come late, and changes nothing the second time.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from shutbox.moves import score
from shutbox.play.classroom import TEAM_NAME, Classroom
from shutbox.play.game import Game
from shutbox.play.lineup import Guest
from shutbox.play.match import Match, PartingReason, Place, is_a_persons_name
from shutbox.play.options import Level, Options, clean_name, seat_at_box, unnamed
from shutbox.play.play_modes import play_mode_for
from shutbox.play.standings import Seat
from shutbox.play.turn import Throw, Turn
from shutbox.rules import BOX_SIZES, MAX_PLAYERS, Rules, check_choice, check_number, target_of
from shutbox.variants import Lids

MAX_SEATS = 40
MAX_ROUNDS = 50  # Every box is sent the whole score sheet after each turn.
_LAST_ROUND = 100_000  # Play-offs carry the count past MAX_ROUNDS.


def is_too_long(rules: Rules) -> bool:
    """Return whether a match is likely to take more than MAX_ROUNDS."""
    usual_score = score(rules.opening, rules) / 4
    rounds = rules.rounds if rules.ends == "rounds" else target_of(rules) / usual_score
    return rounds > MAX_ROUNDS


@dataclass(frozen=True)
class Offer:
    key: str
    host: str
    rules: Rules
    classroom: Classroom | None

    def check(self) -> None:
        """Raise ValueError unless some box's settings could have led to this offer."""
        if not self.key:
            raise ValueError("an offer needs a key")
        rules, classroom = self.rules, self.classroom
        if is_too_long(rules):
            raise ValueError(f"all-play has {MAX_ROUNDS} rounds at most")
        if not (classroom and classroom.level == "six-lids"):
            check_choice("tiles", rules.tiles, BOX_SIZES)
        if classroom:
            options = Options(
                mode="class", level=classroom.level, team=classroom.team, lesson=classroom.lesson
            )
            check_number("the lesson's game", classroom.game, 1, _LAST_ROUND)
            check_number("the team's best", classroom.best or 0, 0, 2**63)
            if play_mode_for(rules, options).rules_for(rules, options) != rules:
                raise ValueError("its rules are not a class's")


@dataclass(frozen=True)
class Result:
    """A result is a finished turn as other boxes know it. Its round and seat identify it."""

    round: int
    seat: int
    open: Lids


@dataclass(frozen=True)
class Request:
    """A guest sends its request again and again until the match is over."""

    key: str
    guests: tuple[Guest, ...]
    results: tuple[Result, ...]


@dataclass(frozen=True)
class Sheet:
    """The host sends its score sheet, which acknowledges every result that is on it."""

    key: str
    gathering: bool
    seats: tuple[Seat, ...]
    results: tuple[Result, ...]


def _own_seats(game: Game, players: int | None, here: str) -> tuple[Seat, ...]:
    """Return this box's seats. A seat with no name is called after the box."""
    seats = game.next_match_of_people(players).seats

    def called(number: int, name: str) -> str:
        has_a_name = name not in (unnamed(number), TEAM_NAME)
        return name if has_a_name else seat_at_box(here, number, len(seats))

    return tuple(replace(s, name=called(n, s.name), box=here) for n, s in enumerate(seats, 1))


def _waiting_for(game: Game, offer: Offer, players: int | None, here: str) -> Game:
    seats = _own_seats(game, players, here)
    match = Match(offer.rules, seats, (), offer.classroom, offer.key, Place(offer.host, here))
    game, turn = game.with_the_queue_seated(players), Turn(1, 1, offer.rules.opening)
    return replace(game, match=match, turn=turn, stage="waiting", abandoned_at=None, seen=())


def offered(game: Game, here: str, key: str, players: int | None = None) -> Game:
    match = game.next_match(players)
    rules = match.rules
    if rules.ends == "last-standing":  # The boxes play at the same time, so nobody is out first.
        rules = replace(rules, ends="knockout")
    return _waiting_for(game, Offer(key, here, rules, match.classroom), players, here)


def accepted(game: Game, offer: Offer, players: int | None, here: str) -> Game:
    if theirs := offer.classroom:
        offer = replace(offer, classroom=replace(theirs, level=_level_at(game, theirs.level)))
    return _waiting_for(game, offer, players, here)


def _level_at(guest: Game, hosts: Level) -> Level:
    """Return the level at which a guest plays.

    It keeps its dots or its numerals, but takes the host's lids so that totals compare.
    """
    if guest.options.mode != "class":
        return hosts
    if guest.options.level == "numerals":
        return "numerals"
    return "six-lids" if hosts == "six-lids" else "pips"


def with_own_players(game: Game, players: int | None) -> Game:
    """Set the host's number of players before the match begins, as far as there is room."""
    match, link = game.match, game.match.link
    if not (players and link and offer_of(game)) or match.is_one_team:
        return game
    others = tuple(seat for seat in match.seats if seat.box != link.here)
    own = _own_seats(game, min(players, MAX_SEATS - len(others)), link.here)
    return replace(game, match=replace(match, seats=(*own, *others)))


def offer_of(game: Game) -> Offer | None:
    match, link = game.match, game.match.link
    if link and link.is_host and link.gathering and game.stage != "lobby":
        return Offer(match.key, link.host, match.rules, match.classroom)
    return None


def begun(game: Game) -> Game:
    """Begin the match at the host, if another box has joined."""
    match, link = game.match, game.match.link
    if not (link and offer_of(game) and len(match.boxes) > 1):
        return game
    return _after_news(game, replace(match, link=replace(link, gathering=False)))


def dropped(game: Game, box: str) -> Game:
    """Drop a box at the host. Before the match begins, it is forgotten and may join again."""
    game = game.settled()
    match = game.match
    if not game.hosts_a_match:
        return game
    if offer_of(game):
        staying = tuple(seat for seat in match.seats if seat.box != box)
        return replace(game, match=replace(match, seats=staying))
    seats = (
        replace(seat, left=seat.left or match.standings.round) if seat.box == box else seat
        for seat in match.seats
    )
    return _after_news(game, replace(match, seats=tuple(seats)))


def ended_by_the_host(game: Game, key: str) -> Game:
    """Send a guest back to the lobby, because its host has ended the match."""
    link = game.match.link
    if not link or link.over or game.stage == "lobby" or game.match.key != key:
        return game
    return _sent_away(game.settled(), link, "called-off" if link.gathering else "ended")


def resumed_by_the_host(game: Game, key: str) -> Game:
    """Resume a guest's match after the host takes back its ending. Any throw still stands."""
    match, link, turn = game.match, game.match.link, game.turn
    if not (link and link.parting == "ended" and match.key == key) or game.fixture:
        return game
    game = replace(game, stage="playing" if turn.throws and not match.has_had(turn) else "waiting")
    return _after_news(game, replace(match, link=replace(link, parting=None)))


def _sent_away(game: Game, link: Place, why: PartingReason) -> Game:
    """Send a guest to the lobby, with nothing to take back."""
    match = replace(game.match, link=replace(link, parting=why))
    return replace(game, match=match, stage="lobby")


def request_of(game: Game, known: Sheet | None) -> Request | None:
    """Return what a guest has to tell its host, given the last sheet that it received."""
    match, link = game.match, game.match.link
    if not link or link.is_host or link.over or game.stage == "lobby":
        return None
    heard = known.results if known and known.key == match.key else ()
    own = [_result(turn) for turn in match.counted_turns if match.is_here(turn.seat)]
    seats = (seat for seat in _seats_to_send(match) if seat.box == link.here)
    guests = tuple(Guest(seat.name, seat.player) for seat in seats)
    # A guest waits for each round to be confirmed, so no earlier result can be missing.
    return Request(match.key, guests, tuple(r for r in own[-MAX_PLAYERS:] if r not in heard))


def sheet_of(match: Match) -> Sheet:
    """Return the sheet of a match that this box hosts."""
    gathering = bool(match.link and match.link.gathering)
    return Sheet(match.key, gathering, _seats_to_send(match), tuple(map(_result, match.turns)))


def _seats_to_send(match: Match) -> tuple[Seat, ...]:
    """Hold a name back until it has an id, by which an erasure can find it at other boxes."""
    return tuple(
        seat if seat.player else replace(seat, name=match.label_of(number))
        for number, seat in enumerate(match.seats, 1)
    )


def _with_new_players(match: Match, sent: Sequence[Seat]) -> Match:
    """Name those seats whose players had no id when they were first heard of."""
    pairs = zip(match.seats, _counterparts(match.seats, sent), strict=True)
    seats = tuple(
        replace(ours, name=theirs.name, player=theirs.player)
        if theirs.player and not ours.player
        else ours
        for ours, theirs in pairs
    )
    return match if seats == match.seats else replace(match, seats=seats)


def _counterparts(seats: Sequence[Seat], others: Sequence[Seat]) -> tuple[Seat, ...]:
    """Return, for each seat, the other that has the same place at the same box, or else itself."""
    at_box = {seat.box: iter([each for each in others if each.box == seat.box]) for seat in seats}
    return tuple(next(at_box[seat.box], seat) for seat in seats)


def with_request(game: Game, box: str, request: Request) -> Game:
    """Apply a guest's request at the host. Raise ValueError for what no honest box would send."""
    match, link = game.match, game.match.link
    if (
        not (link and link.is_host and game.under_way and request.key == match.key)
        or box == link.here
    ):
        return game
    check_number("the number of seats", len(request.guests), 1, MAX_PLAYERS)
    seats = tuple(Seat(guest.name, box=box, player=guest.player) for guest in request.guests)
    _check_seats(seats)
    if link.gathering and box not in match.boxes and len(match.seats + seats) <= MAX_SEATS:
        match = replace(match, seats=match.seats + seats)
    match = _with_new_players(match, seats)
    for result in () if link.gathering else request.results:
        turn = _turn(match, result)
        if match.seats[result.seat - 1].box != box:
            raise ValueError(f"seat {result.seat} is not at that box")
        if result.round == match.standings.round and result.seat in match.standings.due:
            match = match.with_turn(turn)
    return game if match is game.match else _after_news(game, match)


def with_sheet(game: Game, host: str, sheet: Sheet) -> Game:
    """Apply the host's sheet at a guest.

    It only ever adds to what is known, so no sheet can undo anything or remove a turn.
    """
    match, link = game.match, game.match.link
    if not link or link.is_host or link.over or game.stage == "lobby":
        return game
    if (host, sheet.key) != (link.host, match.key) or (sheet.gathering and not link.gathering):
        return game
    _check_seats(sheet.seats)
    if any(new.left != old.left for old, new in zip(match.seats, sheet.seats, strict=False)):
        game = game.settled()  # A box has been dropped, which may end the match here.
        match = game.match
    if link.here not in (seat.box for seat in sheet.seats):
        return _with_no_seat_on(sheet, game, link)
    if link.gathering:
        own = [seat for seat in match.seats if seat.box == link.here]
        seats = tuple(map(_better_known, _counterparts(sheet.seats, own), sheet.seats))
    else:
        pairs = zip(match.seats, sheet.seats, strict=True)
        seats = tuple(replace(ours, left=ours.left or theirs.left) for ours, theirs in pairs)
    match = _with_new_players(replace(match, seats=seats), sheet.seats)
    at_the_host = Match(match.rules, seats, tuple(_turn(match, each) for each in sheet.results))
    ids = {(turn.round, turn.seat) for turn in at_the_host.turns}
    if len(ids) < len(at_the_host.turns) or all(seat.left for seat in seats):
        raise ValueError("it has a turn twice, or nobody left")
    if sheet.gathering and (sheet.results or any(seat.left for seat in seats)):
        raise ValueError("it tells of play before the match has begun")
    have = {(turn.round, turn.seat) for turn in match.turns}
    news = (turn for turn in at_the_host.turns if (turn.round, turn.seat) not in have)
    too_late = {seat for round_, seat in have - ids if sheet.seats[seat - 1].left == round_}
    knows_every_drop = all(
        ours.left == theirs.left for ours, theirs in zip(seats, sheet.seats, strict=True)
    )
    begins_now = link.gathering and not sheet.gathering
    link = replace(link, gathering=sheet.gathering, too_late=link.too_late | too_late)
    if knows_every_drop:
        confirmed = max(link.confirmed, at_the_host.standings.round)
        link = replace(link, confirmed=confirmed, over=bool(at_the_host.standings.winners))
    if all(seat.left for seat in seats if seat.box == link.here):
        link = replace(link, parting="dropped")
    match = replace(match, turns=(*match.turns, *news), link=link)
    if match == game.match:
        return game
    return _after_news(_in_its_lesson(game) if begins_now else game, match)


def _better_known(ours: Seat, hosts: Seat) -> Seat:
    """Return the host's seat, unless ours has the same player or one whose name was held back."""
    is_a_person = ours.player or is_a_persons_name(ours.name, ours.box)
    return ours if is_a_person and hosts.player in ("", ours.player) else hosts


def _with_no_seat_on(sheet: Sheet, game: Game, link: Place) -> Game:
    if not sheet.gathering:
        return _sent_away(game, link, "missed")
    wanted = sum(seat.box == link.here for seat in game.match.seats)
    return _sent_away(game, link, "full") if len(sheet.seats) + wanted > MAX_SEATS else game


def _in_its_lesson(game: Game) -> Game:
    """Put a guest in its host's lesson, so that its marks stay up and its next dice are new."""
    if not (classroom := game.match.classroom):
        return game
    game = game.with_settings(lesson=classroom.lesson)
    return replace(game, markbook=replace(game.markbook, games=classroom.game - 1))


def disagrees(match: Match, sheet: Sheet) -> bool:
    """Return whether the sheet has another result for some turn, as after the host is restored."""
    ours = {(turn.round, turn.seat): turn.open for turn in match.turns}
    return sheet.key == match.key and any(
        ours.get((result.round, result.seat), result.open) != result.open
        for result in sheet.results
    )


def _check_seats(seats: tuple[Seat, ...]) -> None:
    check_number("the number of seats", len(seats), 1, MAX_SEATS)
    for seat in seats:
        odd_round = seat.left is not None and not 1 <= seat.left <= _LAST_ROUND
        is_plain = (seat.joined, seat.start, seat.rival) == (1, 0, None)
        if odd_round or not (is_plain and seat.name and seat.box):
            raise ValueError("a seat is not as all-play makes them")
        if (clean_name(seat.name), clean_name(seat.box)) != (seat.name, seat.box):
            raise ValueError("a seat's name is not clean")
        has_an_id = re.fullmatch("[0-9a-f]{12}", seat.player)
        if not has_an_id and (seat.player or is_a_persons_name(seat.name, seat.box)):
            raise ValueError("a seat has a name and no id")


def _result(turn: Turn) -> Result:
    return Result(turn.round, turn.seat, turn.open)


def _turn(match: Match, result: Result) -> Turn:
    """Return another box's result as a turn.

    Its dice were not seen here, so it is kept as one move with real dice would be.
    """
    check_number("a seat", result.seat, 1, len(match.seats))
    check_number("a round", result.round, 1, _LAST_ROUND)
    if not result.open <= match.rules.opening:
        raise ValueError("a result has a lid that this game has not")
    shut = tuple(sorted(match.rules.opening - result.open))
    return Turn(result.seat, result.round, result.open, (Throw((), shut),))


def _after_news(game: Game, match: Match) -> Game:
    game = game.with_match(match)
    if match.link and match.link.parting == "dropped" and not match.link.over:
        return replace(game, stage="waiting")  # A dropped box has no round's result to tap past.
    still_due = game.turn.round == match.standings.round and game.turn.seat in match.standings.due
    void = game.stage in ("due", "playing") and not still_due
    return game.moved_on() if void or game.stage == "waiting" else game
