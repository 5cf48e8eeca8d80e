"""The game as the one row of `state`, and back."""

import sqlite3
from dataclasses import dataclass

from shutbox.classroom import Markbook
from shutbox.game import Game, Stage
from shutbox.menu.page import Fittings
from shutbox.moves import NO_LIDS, Lids, checked_dice
from shutbox.options import Options
from shutbox.resume import Basis, resumed
from shutbox.rules import Rules
from shutbox.table import Table
from shutbox.turn import Turn
from shutbox_firmware import codec
from shutbox_firmware.store.folder import Ruined
from shutbox_firmware.store.history import read_match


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
        game = resumed(game, state.basis, basis)
        Table(
            game, NO_LIDS, lambda _: (), Fittings()
        )  # what cannot be shown must fail here, not later
        for throw in turn.throws:
            if throw.dice:
                checked_dice(throw.dice)
        return game
    except (ValueError, TypeError, LookupError) as error:
        raise Ruined(str(error)) from error
    except sqlite3.OperationalError as error:
        if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR:
            raise Ruined(str(error)) from error  # a table is missing, or its text is garbled
        raise
