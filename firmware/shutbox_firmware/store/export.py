"""Every turn as CSV, in the form that Excel opens rightly."""

import csv
import io
import sqlite3
import sys
import time
import unicodedata
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from shutbox.words import listed
from shutbox_firmware.errors import BoxError
from shutbox_firmware.store import folder
from shutbox_firmware.store.history import throws_from

_COLUMNS = (
    "match", "started", "rules", "round", "seat", "name", "score", "throws", "cost",
    "took_best_move_hint", "gave_up", "won_match", "struck_out",
)  # fmt: skip
_MATCHES_AT_A_TIME = 100


def heading(semicolons: bool) -> bytes:
    """Excel reads accents rightly only after a byte-order mark."""
    return "\ufeff".encode() + _lines([_COLUMNS], semicolons)


def some_turns(db: sqlite3.Connection, after: int, semicolons: bool) -> tuple[bytes, int | None]:
    """The turns of the next few matches, and the `after` to go on from, if there are more."""
    [newest] = db.execute("SELECT coalesce(max(id), 0) FROM matches").fetchone()
    last = after + _MATCHES_AT_A_TIME
    turns = db.execute(
        """SELECT match, started, title, round, seat, name, score, throws, turns.cost,
                  coached, given_up, winner IS seat, struck
           FROM turns JOIN seats USING (match, seat) JOIN matches ON matches.id = match
               JOIN rule_sets ON rule_sets.id = rule_set
           WHERE match > ? AND match <= ? AND (score IS NOT NULL OR key NOT IN (
               SELECT json_extract(game, '$.match') FROM state  -- its dice may still be tumbling
               WHERE json_extract(game, '$.stage') = 'playing'))
           ORDER BY match, round, seat""",
        [after, last],
    )
    rows = (
        (
            *(match, time.strftime("%Y-%m-%d %H:%M", time.localtime(started)), title, round_, seat),
            *(_as_text(name), score, _story(throws)),
            "" if cost is None else f"{cost:.2f}".replace(".", "," if semicolons else "."),
            *flags,
        )
        for match, started, title, round_, seat, name, score, throws, cost, *flags in turns
    )
    return _lines(rows, semicolons), last if last < newest else None


def _lines(rows: Iterable[Iterable[object]], semicolons: bool) -> bytes:
    text = io.StringIO()
    # With text in quotes, the other separator cannot start a new cell inside a name.
    csv.writer(text, delimiter=";" if semicolons else ",", quoting=csv.QUOTE_NONNUMERIC).writerows(
        rows
    )
    return text.getvalue().encode()


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from taking a name for a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", name)[:1]
    risky = first in "=+-@.#$(" or first.isdigit() or name.upper() in ("TRUE", "FALSE")
    return f"'{name}" if risky else name


def _story(throws: str) -> str:
    try:
        return " | ".join(
            f"{'+'.join(map(str, throw.dice)) or 'unseen dice'} "
            + (f"shut {listed(throw.move, ' ')}" if throw.move else "no move")
            for throw in throws_from(throws)
        )
    except folder.Ruined:
        return "damaged"


def export(state_dir: Path, output: Path | None, semicolons: bool) -> None:
    try:
        if not (state_dir / folder.STORE).exists():
            raise BoxError(f"there are no records in {state_dir}: name the box's --state-dir")
        if output and output.resolve().parent == state_dir.resolve() and ".db" in output.name:
            raise BoxError(f"{output} could be the store itself: choose another --output")
        with ExitStack() as stack:
            db = stack.enter_context(folder.reading(state_dir))
            file = stack.enter_context(output.open("wb")) if output else sys.stdout.buffer
            file.write(heading(semicolons))
            after: int | None = 0
            while after is not None:
                lines, after = some_turns(db, after, semicolons)
                file.write(lines)
    except BrokenPipeError:
        sys.stdout = io.StringIO()  # the reader has had enough, so there is nothing to flush
    except PermissionError as error:
        raise BoxError(f"no permission to use {error.filename}: try sudo") from error
    except (OSError, sqlite3.Error, folder.Ruined) as error:
        raise BoxError(f"cannot export from {state_dir}: {error}") from error
