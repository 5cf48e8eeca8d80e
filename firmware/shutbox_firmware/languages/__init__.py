"""The languages that are installed: English, and one for each .po file in the wording's folder."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from shutbox import wording
from shutbox.wording.words import ENGLISH, OWN_NAME, Words
from shutbox_firmware.languages.po_file import PoFile, one_message

FOLDER = Path(wording.__file__).parent / "languages"
DEFAULT = "en"


@cache
def _files() -> dict[str, Traversable]:
    folder: Traversable = FOLDER
    if not folder.is_dir():  # the card's installer runs `doctor` from inside the wheel
        folder = files(wording) / FOLDER.name
    named = {file.name: file for file in folder.iterdir()}
    return {name.removesuffix(".po"): named[name] for name in sorted(named) if name.endswith(".po")}


def tags() -> tuple[str, ...]:
    return DEFAULT, *_files()


@cache
def words_for(tag: str) -> Words:
    """English for a language that is not here, which a backup from another box can name."""
    if tag == DEFAULT or tag not in tags():
        return ENGLISH
    return Words(PoFile(_files()[tag]))


@cache
def own_names() -> dict[str, str]:
    """Each language's name in itself, by its tag. No catalogue is kept in memory for this."""
    others = {tag: one_message(file, OWN_NAME) or tag for tag, file in _files().items()}
    return {DEFAULT: ENGLISH(OWN_NAME)} | others


def nearest(wanted: str) -> str | None:
    """The tag for one such as DE, de-AT or de_DE.UTF-8, if any is of that language."""
    wanted = wanted.strip().lower().partition(".")[0].replace("_", "-")
    language = wanted.partition("-")[0]
    alike = [tag for tag in tags() if tag.lower().partition("-")[0] == language]
    return next((tag for tag in alike if tag.lower() == wanted), alike[0] if alike else None)
