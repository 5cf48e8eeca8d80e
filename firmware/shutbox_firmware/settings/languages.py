"""The installed languages, which are English and one for each .po file in the wording's folder."""

import io
import logging
import re
import threading
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel.messages import Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from shutbox import wording
from shutbox.wording.words import END_OF_CONTEXT, ENGLISH, OWN_NAME, Words

log = logging.getLogger(__name__)

FOLDER = Path(wording.__file__).parent / "languages"
DEFAULT = "en"
_ARGUMENT = re.compile(r"{\w+}|[{}]")


def _text_of(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace")


def _is_usable(message: Message) -> bool:
    """Return whether every form is translated, with no argument that the English lacks."""
    english = message.id if isinstance(message.id, str) else message.id[-1]
    forms = [message.string] if isinstance(message.string, str) else message.string or ()
    allowed = set(_ARGUMENT.findall(english))
    return all(form and set(_ARGUMENT.findall(form)) <= allowed for form in forms)


def _compile(file: Path) -> NullTranslations:
    """Compile a .po file in memory, without its fuzzy and unusable messages."""
    catalogue = read_po(io.StringIO(_text_of(file)), ignore_obsolete=True)
    catalogue.charset = "utf-8"  # A new file's header may still say CHARSET or ASCII.
    for message in list(catalogue):
        if message.id and not _is_usable(message):
            catalogue.delete(message.id, message.context)
    compiled = io.BytesIO()
    write_mo(compiled, catalogue, use_fuzzy=False)
    compiled.seek(0)
    return GNUTranslations(compiled)


class _LazyCatalogue:
    """Compiles its file at the first lookup.

    The game loop only passes a language on. The threads that show its words do the waiting.
    """

    def __init__(self, file: Path) -> None:
        self._file = file
        self._lock = threading.Lock()
        self._translations: NullTranslations | None = None

    def _load(self) -> NullTranslations:
        with self._lock:
            if self._translations is None:
                try:
                    self._translations = _compile(self._file)
                except (OSError, ValueError, LookupError) as error:
                    log.error("%s cannot be read, so English is shown: %s", self._file, error)
                    self._translations = NullTranslations()
            return self._translations

    def gettext(self, message: str) -> str:
        return self._load().gettext(message)

    def pgettext(self, context: str, message: str) -> str:
        return self._load().pgettext(context, message)

    def ngettext(self, one: str, many: str, number: int) -> str:
        return self._load().ngettext(one, many, number)


def _own_name_in(file: Path) -> str:
    """Return a language's name in itself, or else its tag. Only that one entry is parsed."""
    context, _, english = OWN_NAME.partition(END_OF_CONTEXT)
    entries = [each for each in re.split(r"\n\s*\n", _text_of(file)) if f'"{english}"' in each]
    message = read_po(io.StringIO("\n".join(entries))).get(english, context)
    return str(message.string) if message and message.string and not message.fuzzy else file.stem


@cache
def own_names() -> dict[str, str]:
    """Return each language's name in itself, by its tag.

    `words_for` calls this while a box is assembled, so the game loop finds the answer cached.
    """
    others = {file.stem: _own_name_in(file) for file in sorted(FOLDER.glob("*.po"))}
    return {DEFAULT: ENGLISH(OWN_NAME)} | others


def tags() -> tuple[str, ...]:
    return tuple(own_names())


@cache
def words_for(tag: str) -> Words:
    """Return a language, or English if it is not installed. Another box's backup can name one."""
    if tag not in tags() or tag == DEFAULT:
        return ENGLISH
    return Words(_LazyCatalogue(FOLDER / f"{tag}.po"))


def nearest(wanted: str) -> str | None:
    """Return the installed tag that best matches one such as DE, de-AT or de_DE.UTF-8, if any."""
    wanted = wanted.strip().lower().partition(".")[0].replace("_", "-")
    language = wanted.partition("-")[0]
    alike = [tag for tag in tags() if tag.lower().partition("-")[0] == language]
    return next((tag for tag in alike if tag.lower() == wanted), alike[0] if alike else None)
