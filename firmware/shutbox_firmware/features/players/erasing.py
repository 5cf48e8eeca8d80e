"""Says what an erasure will reach, and which boxes it has yet to."""

import sqlite3
from collections.abc import Collection
from pathlib import Path

from shutbox.wording.words import N_, Words, plural
from shutbox_firmware.store import folder as files
from shutbox_firmware.store import room, state

_REACHES = N_(
    "It reaches the copies that restores have kept on the box, but no backup that was downloaded."
)
_DAMAGED_COPIES_GO = N_(
    "The damaged files that a rescue kept aside are deleted, since the name may be in them."
)
_IN_THE_SETTINGS = N_(
    "It cannot reach the names in the settings file ({names}), which come back when they next play."
)
_STILL_NAMED = plural(
    "{boxes} is not answering, and keeps an erased name until it is next linked.",
    "{boxes} are not answering, and keep an erased name until they are next linked.",
)


def consequences(
    db: sqlite3.Connection, folder: Path, online: Collection[str], say: Words
) -> list[str]:
    sentences = [say(_REACHES)]
    if files.damaged_copies(folder):
        sentences.append(say(_DAMAGED_COPIES_GO))
    if names := ", ".join(filter(None, state.saved_settings(db).options.names)):
        sentences.append(say(_IN_THE_SETTINGS, names=names))
    return sentences + _naming(list(room.peers(db)), online, say)


def still_named(db: sqlite3.Connection, online: Collection[str], say: Words) -> list[str]:
    return _naming(room.yet_to_erase(db), online, say)


def _naming(boxes: list[str], online: Collection[str], say: Words) -> list[str]:
    off = [name for name in boxes if name not in online]
    return [say.plural(*_STILL_NAMED, len(off), boxes=", ".join(off))] if off else []
