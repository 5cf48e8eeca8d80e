"""This starts a new version on a copy of the store, while the old one still plays.

    python -m shutbox_firmware.install.trial SETTINGS STATE SCRATCH

The installer switches to the new version only if this exits with 0.
"""

import sqlite3
import sys
from contextlib import closing
from importlib import import_module
from pathlib import Path

from shutbox_firmware.device.backend import open_pins
from shutbox_firmware.errors import BoxError
from shutbox_firmware.mock.box import MockBox
from shutbox_firmware.settings.file import SettingsError, as_toml, load_settings
from shutbox_firmware.settings.sections import Settings
from shutbox_firmware.store import folder, room
from shutbox_firmware.store.copying import copy_store
from shutbox_firmware.store.corruption import Corrupt

# A box imports these only if its settings ask for them.
_PAGES_AND_LINK = ("shutbox_firmware.web.app", "shutbox_firmware.link.member", "paho.mqtt.client")


def try_this_version(settings_file: Path, state_dir: Path, scratch: Path) -> None:
    settings = _offline_settings(settings_file)
    (scratch / "shutbox.toml").write_text(as_toml(settings), encoding="utf-8")
    try:
        copy_store(state_dir, scratch)
        turns = _turns_in(scratch)
        with closing(folder.open_store(scratch)) as db, db:  # Opening the store migrates it.
            room.set_place(db, room.ALONE)  # Otherwise the copy would leave its room.
    except folder.TooNew as error:
        raise BoxError("the scores were saved by a newer version than this one") from error
    except (Corrupt, sqlite3.Error, OSError) as error:
        raise BoxError(f"a copy of the scores would not open ({error})") from error
    with MockBox(scratch / "shutbox.toml", scratch) as box:
        box.wait(1)
        if not box.screen().getbbox():
            raise BoxError("it drew nothing on the screen")
    if _turns_in(scratch) < turns:
        raise BoxError("it lost turns from a copy of the scores")
    for module in _PAGES_AND_LINK:
        import_module(module)
    # This claims no pin, so the running game is not disturbed.
    open_pins(settings.pins.backend).close()


def _offline_settings(file: Path) -> Settings:
    """Return the settings without the pages and link, which the running box is using."""
    try:
        given = load_settings(file)
    except SettingsError:  # The box itself shows the error, whichever version it is.
        return Settings()
    return Settings(game=given.game, table=given.table, pins=given.pins, display=given.display)


def _turns_in(state_dir: Path) -> int:
    if not (state_dir / folder.STORE).exists():
        return 0
    with closing(folder.connect(state_dir / folder.STORE)) as db:
        if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'turns'").fetchone():
            return 0
        return int(db.execute("SELECT count(*) FROM turns").fetchone()[0])


def main(arguments: list[str]) -> int:
    try:
        try_this_version(*map(Path, arguments))
    except BoxError as error:
        print(f"shutbox: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
