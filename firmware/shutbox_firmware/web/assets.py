"""The pages' files and their words, gathered from the packages that own them.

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

from shutbox.wording.words import Plural, Table, Words
from shutbox_firmware import web

PLACEHOLDER = re.compile(r"{{(.*?)}}")
# In gettext's rules, any greater count takes the form of the one from 100 to 199 that ends alike.
_COUNTS = range(200)


class Assets:
    """Each package may have a `static` folder, and files named `*words.py` with a WORDS table."""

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
        templates = {
            key: _forms(message, say) if isinstance(message, Plural) else say.template(message)
            for key, message in self.messages.items()
        }
        return f"export default {json.dumps(templates, separators=(',', ':'))};\n"


def _forms(message: Plural, say: Words) -> dict[str, object]:
    """The catalogue chooses a form for each count, so that no script needs a language's rule."""
    unfilled = {name: f"{{{name}}}" for name in re.findall(r"{(\w+)}", message.many)}
    by_count = [say.plural(message.one, message.many, count, **unfilled) for count in _COUNTS]
    forms = list(dict.fromkeys(by_count))
    return {"forms": forms, "formOfCount": [forms.index(form) for form in by_count]}
