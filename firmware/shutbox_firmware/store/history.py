"""Writes matches to the history, and reads them back."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import index

from shutbox.moves import checked_dice, score
from shutbox.odds import coach_for, cost_of
from shutbox.play.match import Match, Place, is_a_persons_name
from shutbox.play.standings import Seat
from shutbox.play.turn import Throw, Turn
from shutbox.rules import Rules, check_number
from shutbox_firmware import codec
from shutbox_firmware.store import outbox, players, rule_sets
from shutbox_firmware.store.corruption import Corrupt, decoding
from shutbox_firmware.store.dates import Moment

_SEAT_FIELDS = ("name", "joined", "start", "left", "box", "player", "rival")
_MOST_ROUNDS, _HIGHEST_SCORE = 10**6, 10**15


class NoSuchMatch(ValueError):
    pass


@dataclass(frozen=True)
class TurnRow:
    """This is a turn as the table holds it, and as boxes send it."""

    round: int
    seat: int
    throws: str
    score: int | None
    coached: bool
    given_up: bool
    cost: float | None
    elsewhere: bool

    def check(self) -> None:
        """Raise Corrupt unless the store may hold it."""
        throws_from(self.throws)
        with decoding("a turn"):
            check_number("a round", self.round, 1, _MOST_ROUNDS)
            check_number("a score", self.score or 0, 0, _HIGHEST_SCORE)
            if not -1 <= (self.cost or 0) <= _HIGHEST_SCORE:
                raise ValueError("its cost is out of range")


def write_match(
    db: sqlite3.Connection, match: Match, started: Moment, unfinished: list[Turn]
) -> None:
    """Bring the history up to date with this box's match. Only what was taken back is removed."""
    saved = _turns_saved_of(db, match)
    number = write_heading(db, match, started, next(iter(match.standings.winners), None))
    if not match.link:
        saved -= _remove_what_was_taken_back(db, number, match)
    new = [
        _row_of(match, turn, is_finished)
        for turns, is_finished in ((unfinished, False), (match.turns, True))
        for turn in turns
        if (turn.round, turn.seat) not in saved
    ]
    write_turns(db, number, new)
    count_dice(db, number, new)
    write_seats(db, number, [_labelled(db, match, seat) for seat in range(1, len(match.seats) + 1)])


def mark_as_changed(db: sqlite3.Connection, key: str) -> None:
    """Have this box's match sent to the hub again."""
    if found := db.execute("SELECT version FROM matches WHERE key = ?", [key]).fetchone():
        version = outbox.next_version(found[0])
        db.execute("UPDATE matches SET version = ? WHERE key = ?", [version, key])
        outbox.add(db, "match", [key])


def _labelled(db: sqlite3.Connection, match: Match, number: int) -> Seat:
    """Return the seat as it is stored, with its player's id and a label in place of their name."""
    seat = match.seats[number - 1]
    if not (player := player_at(db, seat, match.is_one_team, bool(match.classroom))):
        return seat
    return replace(seat, name=match.label_of(number), player=player)


def player_at(db: sqlite3.Connection, seat: Seat, is_a_team: bool, in_class: bool) -> str:
    """Return the id of the seat's player, who is added to the roster if they are new."""
    if seat.player or not is_a_persons_name(seat.name, seat.box, is_a_team):
        return seat.player
    return players.id_for(db, seat.name, in_class)


def write_seats(db: sqlite3.Connection, match: int, seats: Sequence[Seat]) -> None:
    db.execute("DELETE FROM seats WHERE match = ?", [match])
    db.executemany(
        "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0, NULL, 0, NULL, 0, nullif(?, ''), ?)",
        [
            (match, number, s.name, s.joined, s.start, s.left, s.box, s.player, s.rival)
            for number, s in enumerate(seats, 1)
        ],
    )
    add_up(db, match)


def add_up(db: sqlite3.Connection, match: int) -> None:
    """Work out the seats' sums for the leaderboards. Beating only the box is no win on one."""
    db.execute("UPDATE matches SET winner = ifnull(corrected_winner, winner) WHERE id = ?", [match])
    db.execute(
        """UPDATE seats SET
               (turns, points, best, shut, cost) = (
                   SELECT count(*), ifnull(sum(score), 0), min(score), ifnull(sum(score = 0), 0),
                          sum(turns.cost)
                   FROM turns WHERE turns.match = ?1 AND turns.seat = seats.seat
                       AND score IS NOT NULL AND NOT (coached OR elsewhere) AND rival IS NULL),
               won = seat IS (SELECT winner FROM matches WHERE id = ?1)
                   AND (SELECT count(*) > 1 FROM seats WHERE match = ?1 AND rival IS NULL)
                   AND NOT EXISTS (
                       SELECT 1 FROM turns WHERE turns.match = ?1 AND turns.seat = seats.seat
                           AND coached AND score IS NOT NULL)
           WHERE match = ?1""",
        [match],
    )


def _turns_saved_of(db: sqlite3.Connection, match: Match) -> set[tuple[int, int]]:
    """Return the round and seat of each finished turn that is saved under the match's key.

    An all-play match has its key from another box, which may give one that has been used. Then
    the older match gets a new key, so that this one is not written over it.
    """
    rows = db.execute(
        "SELECT round, seat, score FROM turns JOIN matches ON id = match WHERE key = ?", [match.key]
    ).fetchall()
    finished = {(round_, seat) for round_, seat, points in rows if points is not None}
    has_lost_some = not finished <= {(turn.round, turn.seat) for turn in match.turns}
    if match.link and rows and (match.link.gathering or has_lost_some):
        db.execute("UPDATE matches SET key = key || '/' || id WHERE key = ?", [match.key])
        outbox.refill(db)
        return set()
    return finished


def _remove_what_was_taken_back(
    db: sqlite3.Connection, number: int, match: Match
) -> set[tuple[int, int]]:
    """Remove the turns that were taken back, and return the round and seat of each.

    Whole turns are compared, since one may have been taken back and played again between saves.
    """
    standing = {(turn.round, turn.seat): turn for turn in match.turns}
    could_be_undone = "score IS NOT NULL" + ("" if match.rules.dice == "real" else " AND given_up")

    def stands(row: TurnRow) -> bool:
        turn = standing.get((row.round, row.seat))
        return bool(turn and (_text_of(turn), turn.given_up) == (row.throws, row.given_up))

    undone = [row for row in turn_rows(db, number, could_be_undone) if not stands(row)]
    count_dice(db, number, undone, sign=-1)
    delete = "DELETE FROM turns WHERE match = ? AND round = ? AND seat = ?"
    db.executemany(delete, [(number, row.round, row.seat) for row in undone])
    # The next turn may have been begun. The one that is under way now is written afresh.
    db.executemany(
        "DELETE FROM turns WHERE match = ? AND seat = ? AND score IS NULL",
        [(number, player.seat) for player in match.standings.players if not player.left],
    )
    return {(row.round, row.seat) for row in undone}


def write_heading(db: sqlite3.Connection, match: Match, started: Moment, winner: int | None) -> int:
    """Add or update the match's row, and return its number."""
    rule_set = rule_sets.number_of(db, rule_sets.of_match(match))
    rules = codec.dumps(match.rules)
    classroom = codec.dumps(match.classroom) if match.classroom else None
    link = codec.dumps(match.link) if match.link else None
    db.execute(
        """INSERT INTO matches (id, key, seconds, evening, rule_set, rules, classroom, link, winner)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (key) DO UPDATE SET (rules, classroom, link, winner) =
               (excluded.rules, excluded.classroom, excluded.link, excluded.winner)""",
        [
            *(_unused_id(db), match.key, started.seconds, started.evening),
            *(rule_set, rules, classroom, link, winner),
        ],
    )
    return int(db.execute("SELECT id FROM matches WHERE key = ?", [match.key]).fetchone()[0])


def _unused_id(db: sqlite3.Connection) -> int:
    """Return an id that no match has had, so that a new one inherits no lost match's turns."""
    places = (
        ("id", "matches"),
        ("match", "turns"),
        ("match", "seats"),
        ("highest", "erased_matches"),
    )
    queries = (f"SELECT max({id_}) FROM {table}" for id_, table in places)
    return 1 + max(int(db.execute(query).fetchone()[0] or 0) for query in queries)


def _row_of(match: Match, turn: Turn, is_finished: bool) -> TurnRow:
    rules, is_here = match.rules, match.is_here(turn.seat)
    cost = cost_of(turn, coach_for(rules)) if is_finished and rules.dice == "box" else None
    return TurnRow(
        turn.round,
        turn.seat,
        _text_of(turn),
        score(turn.open, rules) if is_finished else None,
        turn.coached,
        turn.given_up,
        None if cost is None else float(cost),
        elsewhere=not is_here,
    )


def _text_of(turn: Turn) -> str:
    return codec.dumps([(throw.dice, throw.move) for throw in turn.throws])


def write_turns(db: sqlite3.Connection, match: int, turns: Iterable[TurnRow]) -> None:
    rows = [(match, *vars(turn).values()) for turn in turns]
    db.executemany("REPLACE INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def turn_rows(db: sqlite3.Connection, match: int, condition: str = "1") -> list[TurnRow]:
    query = f"""SELECT round, seat, throws, score, coached, given_up, cost, elsewhere
                FROM turns WHERE match = ? AND {condition} ORDER BY round, seat"""
    return [
        TurnRow(round_, seat, throws, points, bool(coached), bool(gave_up), cost, bool(elsewhere))
        for round_, seat, throws, points, coached, gave_up, cost, elsewhere in db.execute(
            query, [match]
        ).fetchall()
    ]


def count_dice(
    db: sqlite3.Connection, match: int, turns: list[TurnRow] | None = None, sign: int = 1
) -> None:
    """Add the throws of a match's finished turns to its evening's count, or take them off it."""
    turns = turn_rows(db, match) if turns is None else turns
    if not (own := [turn for turn in turns if turn.score is not None and not turn.elsewhere]):
        return
    query = "SELECT box, evening, rules, classroom FROM matches WHERE id = ?"
    box, evening, *rule_set = db.execute(query, [match]).fetchone()
    if (classroom := rule_sets.from_cells(*rule_set).classroom) and classroom.lesson is not None:
        return  # A lesson's dice are the same on every box.
    throws = (throw for turn in own for throw in throws_from(turn.throws) if throw.dice)
    pairs = Counter((0, *sorted(throw.dice))[-2:] for throw in throws)
    table, cells = ("dice_of_copies", ", :box") if box else ("dice", "")
    db.executemany(
        f"""INSERT INTO {table} VALUES (:evening, :low, :high{cells}, max(0, :times))
            ON CONFLICT DO UPDATE SET times = max(0, times + :times)""",
        [
            {"evening": evening, "low": low, "high": high, "times": sign * times, "box": box}
            for (low, high), times in pairs.items()
        ],
    )


def recount_the_dice(db: sqlite3.Connection) -> None:
    for table in "dice", "dice_of_copies":
        db.execute(f"DELETE FROM {table}")
    for (number,) in db.execute("SELECT id FROM matches").fetchall():
        count_dice(db, number)


def move_match(db: sqlite3.Connection, number: int, started: Moment) -> None:
    """Give a match another time, and move its throws to that evening's count of dice."""
    count_dice(db, number, sign=-1)
    update = "UPDATE matches SET seconds = ?, evening = ? WHERE id = ?"
    db.execute(update, [started.seconds, started.evening, number])
    count_dice(db, number)


def was_played(db: sqlite3.Connection, key: str) -> bool:
    query = "SELECT 1 FROM turns JOIN matches ON id = match WHERE key = ?"
    return bool(db.execute(query, [key]).fetchone())


def read_match(db: sqlite3.Connection, key: str) -> Match:
    """Return the match with its finished turns. It can raise NoSuchMatch or Corrupt."""
    if not (row := db.execute("SELECT id FROM matches WHERE key = ?", [key]).fetchone()):
        raise NoSuchMatch(f"there is no match {key!r:.60}")
    return read_match_by_id(db, row[0])


def read_match_by_id(db: sqlite3.Connection, number: int) -> Match:
    """Return the match with its finished turns, and with its players' present names."""
    match = read_labelled(db, number)
    people = players.by_ids(db, (seat.player for seat in match.seats if seat.player))
    seats = (
        replace(seat, name=person.name) if (person := people.get(seat.player)) else seat
        for seat in match.seats
    )
    turns = (_turn(match.rules, row) for row in turn_rows(db, number, "score IS NOT NULL"))
    return replace(match, seats=tuple(seats), turns=tuple(turns))


def read_labelled(db: sqlite3.Connection, number: int) -> Match:
    """Return the match without its turns, and with a label such as P1 for each seat's name."""
    query = """SELECT key, rules, classroom, link,
                      (SELECT max(seat) FROM turns WHERE match = id AND score IS NOT NULL)
               FROM matches WHERE id = ?"""
    if not (heading := db.execute(query, [number]).fetchone()):
        raise NoSuchMatch(f"there is no match {number}")
    key, rules, classroom, link, last_seat_to_play = heading
    rule_set = rule_sets.from_cells(rules, classroom)
    query = """SELECT label, joined, start, left, box, ifnull(player, ''), rival
               FROM seats WHERE match = ? ORDER BY seat"""
    rows = db.execute(query, [number]).fetchall()
    with decoding("a match"):
        seats = tuple(codec.build(Seat, dict(zip(_SEAT_FIELDS, row, strict=True))) for row in rows)
        place = codec.loads(Place, link) if link else None
        match = Match(rule_set.rules, seats, (), rule_set.classroom, key, place)
    check_seats(match, [last_seat_to_play or 1])
    return match


def check_seats(match: Match, have_played: Iterable[int]) -> None:
    """Raise Corrupt unless the match has every seat that it mentions, and somebody in one."""
    seats, mentioned = match.seats, [*have_played, *(match.link.too_late if match.link else ())]
    if all(seat.left for seat in seats) or not all(1 <= seat <= len(seats) for seat in mentioned):
        raise Corrupt("some of a match's seats are missing")


def throws_from(text: str) -> tuple[Throw, ...]:
    with decoding("a turn"):
        return tuple(
            Throw(checked_dice(dice) if dice else (), tuple(map(index, move)))
            for dice, move in json.loads(text)
        )


def _turn(rules: Rules, row: TurnRow) -> Turn:
    throws = throws_from(row.throws)
    open_lids = rules.opening.difference(*(throw.move for throw in throws))
    return Turn(row.seat, row.round, open_lids, throws, row.coached, row.given_up)
