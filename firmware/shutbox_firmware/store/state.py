"""Saves the game as the one row of `state`, and reads it back.

The finished turns of its match are in the history. A checksum covers both, so damage is noticed.
It has players' ids in place of their names.
"""

import contextlib
import sqlite3
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from shutbox.moves import NO_LIDS
from shutbox.play import naming
from shutbox.play.actions import Stage
from shutbox.play.classroom import Markbook
from shutbox.play.game import Game
from shutbox.play.lineup import Assignment, Fixture, Guest, HeadStart
from shutbox.play.match import Match
from shutbox.play.options import Options
from shutbox.play.resume import FileSettings, resumed
from shutbox.play.turn import Turn
from shutbox.referee.view import Fault
from shutbox.rules import LONGEST, Rules, clamp_lengths
from shutbox.variants import Lids, Move
from shutbox.wording import faults
from shutbox_firmware import codec
from shutbox_firmware.store import dates, history, names
from shutbox_firmware.store.corruption import Corrupt, decoding


@dataclass(frozen=True)
class _State:
    """This is a Game without its finished turns. The names of the fields are stored."""

    basis: FileSettings  # This is what the settings file said at the time.
    rules: Rules
    options: Options
    match: str
    turn: Turn
    stage: Stage
    markbook: Markbook
    broken: Lids
    astray: Lids = NO_LIDS
    seen: tuple[Move, ...] = ()
    abandoned_at: Stage | None = None
    queue: tuple[Guest, ...] = ()
    known: tuple[Guest, ...] = ()
    fixture: Fixture | None = None
    finished_fixture: str = ""
    assignment: Assignment | None = None
    head_starts: tuple[HeadStart, ...] = ()
    saved_at: int = 0  # This is a Unix time.
    # A game that was saved in format 1 has neither of these, so its match comes from the history.
    heading: Match | None = None
    turns_checksum: int | None = None


# A Game has these fields too, and they mean the same with or without its match.
_AS_THEY_ARE = (
    "markbook",
    "broken",
    "astray",
    "queue",
    "known",
    "fixture",
    "finished_fixture",
    "assignment",
    "head_starts",
)


@dataclass(frozen=True)
class Found:
    game: Game
    fault: Fault | None = None


@dataclass(frozen=True)
class Saved:
    game: Game
    file: FileSettings


def write_game(
    db: sqlite3.Connection, game: Game, file: FileSettings, saved_at: float | None = None
) -> None:
    state = _state_of(names.with_ids_only(db, game), file)
    _write(db, state if saved_at is None else replace(state, saved_at=int(saved_at)))


def read_game(db: sqlite3.Connection, file: FileSettings) -> Found:
    """Return the saved game under today's settings, or a fresh one. It can raise Corrupt."""
    if not (state := _read(db)):
        return Found(Game.fresh(file.rules, file.options))
    fault = None if state.heading else _fault_if_shortened(db, state.match)
    return Found(names.looked_up(db, _game(state, _match_of(db, state), file)), fault)


def saved_settings(db: sqlite3.Connection) -> FileSettings:
    """Return what the settings file said at the last save, or else the defaults."""
    return state.basis if (state := _read(db)) else as_new().file


def last_saved(db: sqlite3.Connection, now: float) -> float:
    """Return the Unix time of the last save, or `now` if it is unknown, so that nothing lapses."""
    state = _read(db)
    return min(max(0, state.saved_at), now) if state and state.saved_at else now


def ensure_a_game(db: sqlite3.Connection, file: FileSettings) -> None:
    if not _read(db):
        write_game(db, Game.fresh(file.rules, file.options), file)


def rewrite(
    db: sqlite3.Connection, change: Callable[[Game], Game], file: FileSettings | None = None
) -> None:
    """Change the saved game without making it any newer. `file` is today's settings, if known."""
    state = _read(db)
    file = file or saved_settings(db)
    game = read_game(db, file).game
    may_have_a_name = state and (naming.guests_in(game) or any(state.basis.options.names))
    if (changed := change(game)) != game or may_have_a_name:
        write_game(db, changed, file, state.saved_at if state else None)


def match_key(db: sqlite3.Connection) -> str:
    """Return the key of the saved game's match, whose turns only the game may change."""
    return state.match if (state := _read(db)) else ""


def match_in_mid_throw(db: sqlite3.Connection) -> str:
    """Return the key of the match whose dice may still be tumbling, or an empty string."""
    state = _read(db)
    return state.match if state and state.stage == "playing" else ""


def check(db: sqlite3.Connection) -> None:
    """Raise Corrupt unless the saved game can be read."""
    read_game(db, saved_settings(db))


def drop_what_is_unreadable(db: sqlite3.Connection) -> bool:
    """Leave a saved game that can be read. Return whether that has cost its match."""
    readable = as_new()
    with contextlib.suppress(Corrupt):
        if not (state := _read(db)):
            return False
        readable = Saved(_game(state, None, state.basis), state.basis)
        check(db)
        return False
    write_game(db, readable.game, readable.file)
    return True


def as_new() -> Saved:
    """Return what a box has before it is given any settings."""
    return Saved(Game.fresh(Rules(), Options()), FileSettings(Rules(), Options()))


def _write(db: sqlite3.Connection, state: object) -> None:
    text = codec.dumps(state)
    db.execute("REPLACE INTO state VALUES (1, ?, ?)", [text, zlib.crc32(text.encode())])


def _read(db: sqlite3.Connection) -> _State | None:
    if not (row := db.execute("SELECT CAST(game AS BLOB), checksum FROM state").fetchone()):
        if db.execute("SELECT 1 FROM matches").fetchone():
            raise Corrupt("the saved game is missing")
        return None
    return _decoded(*row)


@lru_cache(maxsize=4)  # Each match that is sent or taken asks after the game.
def _decoded(text: bytes, checksum: int | None) -> _State:
    with decoding("the saved game"):
        if checksum not in (None, zlib.crc32(text)):
            raise Corrupt("the saved game has the wrong checksum")
        return codec.loads(_State, text, clamp_lengths)


def _match_of(db: sqlite3.Connection, state: _State) -> Match | None:
    if not state.match:
        return None
    try:
        match = history.read_match(db, state.match)
    except history.NoSuchMatch as error:
        raise Corrupt("the match under way is missing") from error
    if state.turns_checksum not in (None, _checksum(match.turns)):
        raise Corrupt("a turn of the match under way has changed")
    if not 1 <= state.turn.seat <= len(match.seats):
        raise Corrupt("the turn under way has no seat")
    return replace(state.heading or match, turns=match.turns)


def _state_of(game: Game, file: FileSettings) -> _State:
    return _State(
        basis=file,
        rules=game.rules,
        options=game.options,
        match=game.match.key,
        turn=game.turn,
        stage=game.stage,
        seen=game.seen,
        abandoned_at=game.abandoned_at,
        saved_at=int(dates.current_clock().time()),
        heading=replace(game.match, turns=()),
        turns_checksum=_checksum(game.match.turns),
        **{name: getattr(game, name) for name in _AS_THEY_ARE},
    )


def _checksum(turns: tuple[Turn, ...]) -> int:
    """Return a checksum of everything that the match's totals are made from."""
    results = sorted((turn.round, turn.seat, sorted(turn.open)) for turn in turns)
    return zlib.crc32(repr(results).encode())


def _fault_if_shortened(db: sqlite3.Connection, key: str) -> Fault | None:
    """Return a fault if the game is longer than today's limits, as format 1 allowed."""
    query = "SELECT game FROM state UNION ALL SELECT rules FROM matches WHERE key = ?"
    for (text,) in db.execute(query, [key]).fetchall():
        if codec.parse(text) != codec.parse(text, clamp_lengths):
            return faults.GAME_SHORTENED.about(most=LONGEST["rounds"])
    return None


def _game(state: _State, match: Match | None, file: FileSettings) -> Game:
    """Return the game that was saved. With no match, it is in the lobby."""
    game = Game.fresh(file.rules, file.options)
    with decoding("the saved game"):
        game = replace(game, rules=state.rules, options=state.options)
    game = replace(game, **{name: getattr(state, name) for name in _AS_THEY_ARE})
    if match:
        game = replace(game, match=match, turn=state.turn, stage=state.stage)
        game = replace(game, seen=state.seen, abandoned_at=state.abandoned_at)
    return resumed(game, state.basis, file)
