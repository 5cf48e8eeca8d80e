"""The game as the one row of `state`, and back. Damage to it never costs the history.

Each save also leaves a spare: the same text, the heading of the match, and a checksum of its
turns, all under zlib's own checksum. So a start can tell whether anything has changed, and put it
right. With no spare to go by, the data is checked against the history, and mended from that.
"""

import contextlib
import json
import sqlite3
import zlib
from dataclasses import dataclass, fields, replace
from typing import Any

from shutbox.moves import NO_LIDS
from shutbox.play import soundness
from shutbox.play.actions import Stage
from shutbox.play.classroom import Markbook
from shutbox.play.game import Game
from shutbox.play.lineup import Assignment, Fixture, Guest, HeadStart, Outcome
from shutbox.play.match import Match
from shutbox.play.options import Options
from shutbox.play.resume import FileSettings, resumed
from shutbox.play.turn import Turn
from shutbox.referee.view import Fault
from shutbox.rules import LONGEST, Rules, cut_to_length
from shutbox.variants import Lids
from shutbox.wording import faults
from shutbox_firmware import codec
from shutbox_firmware.store import dates, history
from shutbox_firmware.store.history import Damaged


@dataclass(frozen=True)
class _State:
    """A Game without its match, which is in the history."""

    basis: FileSettings  # as they were then; the name is part of the stored format
    rules: Rules
    options: Options
    match: str
    turn: Turn
    stage: Stage
    markbook: Markbook
    broken: Lids
    astray: Lids = NO_LIDS
    abandoned_at: Stage | None = None
    queue: tuple[Guest, ...] = ()
    known: tuple[Guest, ...] = ()
    fixture: Fixture | None = None
    outcome: Outcome | None = None
    assignment: Assignment | None = None
    head_starts: tuple[HeadStart, ...] = ()
    saved_at: int = 0  # Unix time


# Those that a Game has too, and that mean the same with or without its match.
_AS_THEY_ARE = (
    "markbook",
    "broken",
    "astray",
    "queue",
    "known",
    "fixture",
    "outcome",
    "assignment",
    "head_starts",
)


@dataclass(frozen=True)
class Found:
    game: Game
    fault: Fault | None = None
    remains: bytes = b""  # of a saved game that could be read only in part


@dataclass(frozen=True)
class Saved:
    game: Game
    file: FileSettings


def write_game(
    db: sqlite3.Connection, game: Game, file: FileSettings, saved_at: float | None = None
) -> None:
    state = _state_of(game, file)
    text = codec.dumps(state if saved_at is None else replace(state, saved_at=int(saved_at)))
    heading = codec.dumps(replace(game.match, turns=()))
    spare = "\n".join([text, heading, _checksum(game.match.turns)])
    db.execute("REPLACE INTO state VALUES (1, ?)", [text])
    db.execute("REPLACE INTO spare VALUES (1, ?)", [zlib.compress(spare.encode())])


def read_game(db: sqlite3.Connection, file: FileSettings) -> Found:
    """The saved game, under today's settings; or a fresh one if nothing is saved."""
    text, spare = _cell(db, "state"), _cell(db, "spare")
    if spare is not None:
        with contextlib.suppress(zlib.error, ValueError):
            return _by_the_spare(db, text, zlib.decompress(spare), file)
    if text is None and spare is None and not db.execute("SELECT 1 FROM matches").fetchone():
        return Found(Game.fresh(file.rules, file.options))
    found = _by_the_history(db, text or b"", file)
    return found if spare is None else replace(found, fault=found.fault or faults.GAME_RESTORED)


def saved_settings(db: sqlite3.Connection) -> FileSettings:
    """Return what the settings file said at the last save, or else the defaults."""
    with contextlib.suppress(ValueError):
        return codec.loads(_State, _cell(db, "state") or b"", cut_to_length).basis
    return FileSettings(Rules(), Options())


def last_saved(db: sqlite3.Connection, now: float) -> float:
    """In Unix time. Now, if it cannot be told, so that nothing lapses on that account."""
    with contextlib.suppress(ValueError, TypeError, KeyError, RecursionError, OverflowError):
        return min(max(0.0, float(json.loads(_cell(db, "state") or "")["saved_at"])), now)
    return now


def _cell(db: sqlite3.Connection, table: str) -> bytes | None:
    row = db.execute(f"SELECT CAST(game AS BLOB) FROM {table}").fetchone()
    return row[0] or b"" if row else None


def _state_of(game: Game, file: FileSettings) -> _State:
    return _State(
        basis=file,
        rules=game.rules,
        options=game.options,
        match=game.match.key,
        turn=game.turn,
        stage=game.stage,
        abandoned_at=game.abandoned_at,
        saved_at=int(dates.in_use().time()),
        **{name: getattr(game, name) for name in _AS_THEY_ARE},
    )


def _checksum(turns: tuple[Turn, ...]) -> str:
    """Of all that the totals are made from."""
    results = sorted((turn.round, turn.seat, sorted(turn.open)) for turn in turns)
    return str(zlib.crc32(repr(results).encode()))


def _by_the_spare(
    db: sqlite3.Connection, text: bytes | None, spare: bytes, file: FileSettings
) -> Found:
    true_text, heading_text, checksum = spare.split(b"\n")
    state, heading = codec.loads(_State, true_text), codec.loads(Match, heading_text)
    if not state.match:
        return Found(_game(state, None, file), None if text == true_text else faults.GAME_RESTORED)
    turns = None
    with contextlib.suppress(Damaged):
        turns = history.read_turns(db, heading, finished=True)
    if turns is None or _checksum(turns) != checksum.decode():
        return Found(_game(state, None, file), faults.MATCH_LOST)
    is_whole = False
    with contextlib.suppress(Damaged):
        is_whole = text == true_text and history.read_heading(db, state.match) == heading
    return Found(
        _game(state, replace(heading, turns=turns), file),
        None if is_whole else faults.GAME_RESTORED,
    )


def _by_the_history(db: sqlite3.Connection, text: bytes, file: FileSettings) -> Found:
    try:
        state = codec.loads(_State, text, cut_to_length)
        fault, remains = _shortened(db, text, state.match), b""
    except ValueError:
        state, fault, remains = _salvaged(db, text, file), faults.GAME_REBUILT, text
    if not state.match:
        return Found(_game(state, None, file), fault, remains)
    try:
        match = history.read_match(db, state.match)
        if any(soundness.replayed(turn, match) != turn for turn in match.turns):
            raise Damaged("a finished turn cannot have been played")
    except Damaged:
        return Found(_game(state, None, file), faults.MATCH_LOST, remains)
    recorded = {(turn.round, turn.seat): turn for turn in (*_unfinished(db, match), *match.turns)}
    if not soundness.is_sound(match, (state.turn, state.stage), recorded):
        turn, stage = soundness.rebuilt(match, (state.turn, state.stage), recorded)
        fault = (
            faults.TURN_LOST if state.stage == "playing" and stage == "due" else faults.GAME_REBUILT
        )
        state = replace(state, turn=turn, stage=stage)
    if (was := state.abandoned_at) and not (
        state.stage == "lobby" and soundness.is_sound(match, (state.turn, was), recorded)
    ):
        state = replace(state, abandoned_at=None)
    return Found(_game(state, match, file), fault, remains)


def _unfinished(db: sqlite3.Connection, match: Match) -> tuple[Turn, ...]:
    try:
        return history.read_turns(db, match, finished=False)
    except Damaged:
        return ()  # the saved game has its own copy of the turn under way


def _shortened(db: sqlite3.Connection, text: bytes, key: str) -> Fault | None:
    rows = db.execute("SELECT rules FROM matches WHERE key = ?", [key])
    for saved in text, *(rules for (rules,) in rows):
        with contextlib.suppress(ValueError, TypeError):
            if json.loads(saved) != json.loads(saved, object_hook=cut_to_length):
                return faults.GAME_SHORTENED.about(most=LONGEST["rounds"])
    return None


def _salvaged(db: sqlite3.Connection, text: bytes, file: FileSettings) -> _State:
    """Each part that can be read. The others come from the settings and the latest match."""
    latest = db.execute("SELECT CAST(key AS TEXT) FROM matches ORDER BY id DESC").fetchone()
    fresh = _state_of(Game.fresh(file.rules, file.options), file)
    # "playing" is only a guess, which is checked against the history with the rest.
    default = replace(fresh, match=latest[0], stage="playing") if latest else fresh
    return codec.salvage(_State, _parts(text.decode(errors="replace")), default)


def _parts(text: str) -> dict[str, Any]:
    """The fields of a _State, each found by its name, so that broken JSON spoils only one."""
    decoder, parts = json.JSONDecoder(object_hook=cut_to_length), {}
    with contextlib.suppress(ValueError, RecursionError):
        if type(whole := decoder.decode(text)) is dict:
            return whole
    for field in fields(_State):
        # The last such label is the one wanted: "rules" and "options" are inside "basis" too.
        _, label, rest = f",{text[1:]}".rpartition(f',"{field.name}":')
        with contextlib.suppress(ValueError, RecursionError):
            parts[field.name] = decoder.raw_decode(rest if label else "")[0]
    return parts


def _game(state: _State, match: Match | None, file: FileSettings) -> Game:
    """With no match, it is in the lobby."""
    fresh = Game.fresh(file.rules, file.options)
    try:
        game = replace(fresh, rules=state.rules, options=state.options)
    except ValueError:  # they were salvaged apart, and do not go together
        game = fresh
    game = replace(game, **{name: getattr(state, name) for name in _AS_THEY_ARE})
    if match:
        game = replace(game, match=match, turn=state.turn, stage=state.stage)
        game = replace(game, abandoned_at=state.abandoned_at)
    return resumed(game, state.basis, file)
