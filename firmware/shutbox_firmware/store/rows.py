"""The game and its matches as rows, and back."""

import json
import sqlite3
from dataclasses import dataclass

from shutbox.classroom import Classroom, Markbook
from shutbox.game import Game, Stage
from shutbox.match import Match
from shutbox.moves import Lids, score
from shutbox.options import Options
from shutbox.resume import Basis, resumed
from shutbox.rules import Rules
from shutbox.standings import Seat
from shutbox.turn import Throw, Turn
from shutbox_firmware import codec
from shutbox_firmware.store.folder import Ruined


@dataclass(frozen=True)
class _State:
    """A Game without its match, which is in the history."""

    basis: Basis
    rules: Rules
    options: Options
    match: str
    turn: Turn
    stage: Stage
    markbook: Markbook
    broken: Lids


def write_game(db: sqlite3.Connection, game: Game, basis: Basis) -> None:
    state = _State(
        basis,
        game.rules,
        game.options,
        game.match.key,
        game.turn,
        game.stage,
        game.markbook,
        game.broken,
    )
    db.execute("REPLACE INTO state VALUES (1, ?)", [codec.dumps(state)])


def read_game(db: sqlite3.Connection, basis: Basis) -> Game:
    """The saved game, under today's settings; or a fresh one if nothing is saved."""
    fresh = Game.fresh(basis.rules, basis.options)
    try:
        if not (row := db.execute("SELECT game FROM state").fetchone()):
            return fresh
        state = codec.loads(_State, row[0])
        match = read_match(db, state.match) if state.match else fresh.match
        turn = state.turn if state.match else fresh.turn
        if not (1 <= turn.seat <= len(match.standings.players) and turn.open <= match.rules.lids):
            raise ValueError("the turn is not of this match")
        game = Game(
            state.rules, state.options, match, turn, state.stage, state.markbook, state.broken
        )
        return resumed(game, state.basis, basis)
    except (ValueError, TypeError, LookupError) as error:
        raise Ruined(str(error)) from error
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR:
            raise Ruined(str(error)) from error  # a table is missing, or its text is garbled
        raise


def write_match(db: sqlite3.Connection, match: Match, started: int, unfinished: list[Turn]) -> None:
    """Brings the history up to date with the match. Doing it twice changes nothing."""
    classroom = codec.dumps(match.classroom) if match.classroom else None
    winner = next(iter(match.standings.winners), None)
    db.execute(
        """INSERT INTO matches (key, started, rules, classroom, winner) VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (key) DO UPDATE SET winner = excluded.winner""",
        [match.key, started, codec.dumps(match.rules), classroom, winner],
    )
    [number] = db.execute("SELECT id FROM matches WHERE key = ?", [match.key]).fetchone()
    db.executemany(
        "REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)",
        [(number, n, s.name, s.joined, s.start, s.left) for n, s in enumerate(match.seats, 1)],
    )
    query = "SELECT round, seat FROM turns WHERE match = ? AND score IS NOT NULL"
    saved = set(db.execute(query, [number]))
    for turns, finished in (unfinished, False), (match.turns, True):
        for turn in turns:
            if (turn.round, turn.seat) not in saved:
                points = score(turn.open, match.rules) if finished else None
                throws = codec.dumps([(throw.dice, throw.move) for throw in turn.throws])
                db.execute(
                    "REPLACE INTO turns VALUES (?, ?, ?, ?, ?, ?, ?)",
                    [number, turn.round, turn.seat, throws, points, turn.coached, turn.given_up],
                )


def read_match(db: sqlite3.Connection, key: str) -> Match:
    query = "SELECT id, rules, classroom FROM matches WHERE key = ?"
    number, rules_text, classroom = db.execute(query, [key]).fetchone()
    rules = codec.loads(Rules, rules_text)
    seats = db.execute(
        "SELECT name, joined, start, left FROM seats WHERE match = ? ORDER BY seat", [number]
    )
    turns = db.execute(
        """SELECT seat, round, throws, coached, given_up FROM turns
           WHERE match = ? AND score IS NOT NULL ORDER BY round, seat""",
        [number],
    )
    return Match(
        rules,
        tuple(Seat(*seat) for seat in seats),
        tuple(turn_from(rules, *turn) for turn in turns),
        codec.loads(Classroom, classroom) if classroom else None,
        key,
    )


def turn_from(rules: Rules, seat: int, round_: int, text: str, coached: int, given_up: int) -> Turn:
    throws = tuple(Throw(tuple(dice), tuple(move)) for dice, move in json.loads(text))
    open_lids = rules.lids.difference(*(throw.move for throw in throws))
    return Turn(seat, round_, open_lids, throws, bool(coached), bool(given_up))
