"""Lists the players, imports a list of them, or erases one. It can run beside the service."""

import shlex
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

from shutbox.play.players import fold
from shutbox.wording.words import ENGLISH
from shutbox_firmware.errors import BoxError, Refused
from shutbox_firmware.features.backup.words import STORE_DAMAGED
from shutbox_firmware.features.players import erasing, list_file, roster
from shutbox_firmware.features.players.list_preview import (
    Candidate,
    Choices,
    Option,
    Preview,
    Unclear,
    entries_of,
    preview,
)
from shutbox_firmware.store import folder, players, room
from shutbox_firmware.store.corruption import Corrupt, is_corruption
from shutbox_firmware.terminal import FIRST_SIMULATED_BOX
from shutbox_firmware.terminal.asking import confirm

T = TypeVar("T")

_PATIENCE_MS = 10_000  # A running box may be saving.
_MOST_EXAMPLES = 3


def _of_one_box(state_dir: Path) -> Path:
    """Return the folder itself, or that of a simulator's first box, which shares its roster."""
    first = state_dir / FIRST_SIMULATED_BOX
    with _trouble_named(state_dir):
        is_a_table = (first / folder.STORE).exists() and not (state_dir / folder.STORE).exists()
    return first if is_a_table else state_dir


def names(state_dir: Path) -> list[str]:
    state_dir = _of_one_box(state_dir)
    if not state_dir.is_dir():
        raise BoxError(f"there are no records in {state_dir}: name the box's --state-dir")
    return [person.name for person in _ask(state_dir, players.everybody)]


def _ask(state_dir: Path, query: Callable[[sqlite3.Connection], list[T]]) -> list[T]:
    with _trouble_named(state_dir):
        if not (state_dir / folder.STORE).exists():
            return []
        # An older store is brought up to date in a copy, since an older box may be using it.
        opened = folder.reading if folder.is_up_to_date(state_dir) else folder.a_copy
        with opened(state_dir) as db:
            return query(db)


def import_file(
    state_dir: Path, path: Path, options: Mapping[str, str | None], as_classes: bool
) -> str:
    """Add the list if it is clear, or if the options say how to read it."""
    state_dir = _of_one_box(state_dir)
    try:
        with path.open("rb") as file:
            data = file.read(list_file.MOST_BYTES + 1)
        choices = Choices.parse(options)
        shown = preview(data, choices, _ask(state_dir, players.everybody))
        chosen = _chosen(shown, path)
        entries, lines = entries_of(chosen), [_described(each) for each in chosen]
        if shown.table.code_page and not choices.encoding:
            print(*lines, _about_the_encoding(shown.table.code_page), sep="\n")
            confirm("Are the names spelt rightly?")
            lines = []
        with _editing(state_dir) as db:
            if not room.place_of(db).is_hub:
                raise BoxError("this box is in a room, whose hub keeps the roster: import it there")
            added = roster.add(db, entries, as_classes)
    except OSError as error:
        raise BoxError(f"cannot read {path}: {error.strerror}") from error
    except Refused as refusal:
        raise BoxError(f"{path}: {refusal} Nobody was added.") from refusal
    return "\n".join([*lines, f"Added: {added}. Here already: {len(entries) - added}."])


def erase(state_dir: Path, name: str, group: str | None, ask: bool) -> str:
    """Erase the one player of that name. Any box can, since an erasure outranks the hub's row."""
    state_dir = _of_one_box(state_dir)
    namesakes = _ask(state_dir, lambda db: players.called(db, name))
    found = [person for person in namesakes if group is None or fold(person.group) == fold(group)]
    if not found:
        where = "" if group is None else f" in the group {group!r}"
        raise BoxError(f"there is no player called {name!r}{where} in {state_dir}")
    if len(found) > 1:
        options = " or ".join(f"--group {shlex.quote(person.group)}" for person in found)
        raise BoxError(f"{len(found)} players are called {name!r}: add {options}")

    def consequences(db: sqlite3.Connection) -> list[str]:
        return erasing.consequences(db, state_dir, online=room.peers(db), say=ENGLISH)

    [person] = found
    who = f"{person.name} ({person.group})" if person.group else person.name
    print(f"This erases {who}. Their scores stay, with no name, and their tries go.")
    print(*_ask(state_dir, consequences), sep="\n", flush=True)
    if ask:
        confirm(f"Erase {who}?")
    with _editing(state_dir) as db:
        try:
            roster.erase(db, [person.id])
        except Refused as refusal:
            raise BoxError(str(refusal)) from refusal
        is_linked = bool(room.place_of(db).room)
    return f"Erased {who}." + " Each other box follows once it and the hub are on." * is_linked


def _chosen(shown: Preview, path: Path) -> list[Candidate]:
    try:
        return shown.chosen()
    except Unclear as unclear:
        advice = _advice(unclear.option, shown)
        raise BoxError("\n".join([f"{path}: {unclear} Nobody was added.", *advice])) from unclear


def _advice(option: Option, shown: Preview) -> list[str]:
    if option == "sheet":
        return [f"Name one, as in --sheet {shlex.quote(shown.table.sheet)}"]
    if option == "columns":
        return [
            "Say what each column holds with --columns: name, first, last, group, or - for none.",
            f"With --columns={','.join(shown.roles)} the list would begin:",
            *(f"  {_described(each)}" for each in shown.candidates[:_MOST_EXAMPLES]),
        ]
    odd = [each for each in shown.candidates if each.status in ("doubtful", "refused")]
    advice = [f"Line {each.row.line}: {each.note}" for each in odd[1:]]
    lines = ",".join(str(each.row.line) for each in odd)
    advice.append(f"Correct the list, or leave lines out with --skip {lines}")
    if all(each.status == "doubtful" for each in odd):
        advice.append("To add every line as it stands, give --skip none")
    return advice


def _described(candidate: Candidate) -> str:
    name = f"{candidate.name} ({candidate.group})" if candidate.group else candidate.name
    return f"{name}: {candidate.note}" if candidate.note else name


def _about_the_encoding(code_page: str) -> str:
    others = ", ".join(other for other in list_file.CODE_PAGES if other != code_page)
    return (
        f"The file was read as {list_file.CODE_PAGES[code_page]}. --encoding also takes {others}."
    )


@contextmanager
def _editing(state_dir: Path) -> Iterator[sqlite3.Connection]:
    with _trouble_named(state_dir), closing(_opened_to_write(state_dir)) as db:
        db.execute(f"PRAGMA busy_timeout = {_PATIENCE_MS}")
        with db:
            db.execute("BEGIN IMMEDIATE")
            yield db
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # An erased name lingers in the log.


def _opened_to_write(state_dir: Path) -> sqlite3.Connection:
    if folder.is_up_to_date(state_dir):
        return folder.open_store(state_dir)
    with closing(folder.lock(state_dir)):  # Its format must not change under a box.
        return folder.open_store(state_dir)


@contextmanager
def _trouble_named(state_dir: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError as error:
        raise BoxError(f"no permission to use {error.filename}: try sudo") from error
    except (OSError, sqlite3.Error, Corrupt, UnicodeDecodeError) as error:
        cause = ENGLISH(STORE_DAMAGED, error=error) if is_corruption(error) else error
        raise BoxError(f"cannot use the records in {state_dir}: {cause}") from error
