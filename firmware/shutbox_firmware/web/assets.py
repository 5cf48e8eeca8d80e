"""Gathers the pages' files and words from the packages that own them.

A page's HTML asks for a message as {{board.scores}}, and its script as say("board.won", { name }).
Only a script can give arguments. Ids are written out in full, so that a search finds every use.
"""

import html
import json
import pkgutil
import re
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from babel import Locale, UnknownLocaleError

from shutbox.wording.words import TAG, Plural, Table, Words
from shutbox_firmware import web

PLACEHOLDER = re.compile(r"{{(.*?)}}")


class Assets:
    """Holds each package's `static` folder, and the WORDS tables of its `*words.py` files."""

    def __init__(self, packages: Iterable[ModuleType]) -> None:
        self.files: dict[str, str] = {}
        self.messages: Table = {}
        for package in web, *packages:
            for path in Path(package.__path__[0]).glob("static/[!.]*"):
                self.files[path.name] = path.read_text(encoding="utf-8")
            for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
                if module.name.endswith("words"):
                    self.messages |= getattr(import_module(module.name), "WORDS", {})
        self.words_script = cache(self._words_script)

    def filled(self, page: str, say: Words) -> str:
        """Return the HTML with each {{id}} replaced by its message."""

        def text(placeholder: re.Match[str]) -> str:
            message = self.messages[placeholder[1]]
            assert isinstance(message, str), "only a script can give a count"
            return html.escape(say(message))

        return PLACEHOLDER.sub(text, page)

    def _words_script(self, say: Words) -> str:
        """Return the module that `say` in parts.js reads, with the arguments still to fill."""
        samples = _sample_counts(say(TAG))
        templates = {
            key: _plural_forms(message, say, samples)
            if isinstance(message, Plural)
            else say.template(message)
            for key, message in self.messages.items()
        }
        return f"export default {json.dumps(templates, separators=(',', ':'))};\n"


def _sample_counts(tag: str) -> dict[str, int]:
    """Return a count for each plural category that a browser's Intl.PluralRules can choose.

    The count 1 has its own entry, so that a message that falls back to English reads correctly.
    """
    try:
        category_of = Locale.parse(tag, sep="-").plural_form
    except (UnknownLocaleError, ValueError):
        return {"1": 1, "other": 2}
    return {"1": 1, "other": 2} | {category_of(count): count for count in (0, *range(2, 200))}


def _plural_forms(message: Plural, say: Words, samples: dict[str, int]) -> dict[str, str]:
    unfilled = {name: f"{{{name}}}" for name in re.findall(r"{(\w+)}", message.many)}
    return {key: say.plural(*message, count, **unfilled) for key, count in samples.items()}
