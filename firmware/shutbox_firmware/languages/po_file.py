"""Reads gettext's .po files as they are, so that nothing has to be compiled.

polib takes over twice as long, and the first frame waits for this.
"""

import gettext
import re
from collections.abc import Callable
from functools import cached_property
from importlib.resources.abc import Traversable

from shutbox.wording.words import END_OF_CONTEXT

_STRING = r'"([^"\\\n]*(?:\\.[^"\\\n]*)*)"'
_ENTRY = re.compile(
    r"^(#,.*\bfuzzy\b.*\n(?:#.*\n)*)?"  # the mark on a guess, and any comments after it
    rf"(?:msgctxt {_STRING}\n)?"
    rf"msgid {_STRING}\n"
    r"(msgid_plural .*\n)?"
    r"((?:msgstr.*\n)+)",  # one line for each plural form
    re.MULTILINE,
)
_ARGUMENT = re.compile(r"{\w+}|[{}]")
_ESCAPES = {"n": "\n", "t": "\t"}


def _unwrapped(file: Traversable) -> str:
    """The file's text, with each string that ran over several lines joined into one."""
    lines = map(str.strip, file.read_text(encoding="utf-8-sig").split("\n"))
    return ("\n".join(lines) + "\n").replace('"\n"', "")


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text)


def _entries(text: str) -> dict[str, list[str]]:
    """The forms of each message that is translated. The header is the message ""."""
    entries, strings = {}, re.compile(_STRING).findall
    for fuzzy, context, message, plural, translations in _ENTRY.findall(text):
        forms = [_unescaped(form) for form in strings(translations)]
        # An argument that the English lacks could not be filled in.
        is_sound = set(_ARGUMENT.findall(translations)) <= set(_ARGUMENT.findall(plural or message))
        if all(forms) and is_sound and not (fuzzy and message):
            entries[_unescaped(context + END_OF_CONTEXT + message if context else message)] = forms
    return entries


def one_message(file: Traversable, message: str) -> str:
    """Without reading the others. It is empty if that one is not translated."""
    text = _unwrapped(file)
    start = text.find(f'msgctxt "{message.partition(END_OF_CONTEXT)[0]}"')
    entry = text[start:].partition("\n\n")[0] + "\n"
    return _entries(entry).get(message, [""])[0]


class PoFile:
    """A Catalogue. It is read when it is first asked for a word, which is off the game loop."""

    def __init__(self, file: Traversable) -> None:
        self._file = file

    @cached_property
    def _forms(self) -> dict[str, list[str]]:
        return _entries(_unwrapped(self._file))

    @cached_property
    def _form_for(self) -> Callable[[int], int]:
        rule = re.search(r"\bplural\s*=([^;\n]+)", self._forms.get("", [""])[0])
        return gettext.c2py(rule[1] if rule else "n != 1")

    def gettext(self, message: str) -> str:
        return self._forms.get(message, [message])[0]

    def pgettext(self, context: str, message: str) -> str:
        return self._forms.get(context + END_OF_CONTEXT + message, [message])[0]

    def ngettext(self, one: str, many: str, number: int) -> str:
        if forms := self._forms.get(one):
            return forms[min(self._form_for(number), len(forms) - 1)]
        return one if number == 1 else many
