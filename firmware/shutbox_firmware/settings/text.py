"""Splits a settings file into statements, and reads their values with `tomllib`.

The file is edited by people who do not know TOML, so it may also have the loose forms that
docs/settings.md lists. Errors are shown on the panel and any line may hold a secret, so no error
from here repeats what was typed.
"""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from shutbox_firmware.settings import text_files

MAX_BYTES = 1_000_000
MAX_LINE = 2000

_OPENING_QUOTES = ('"', "'", "\u201c", "\u201d", "\u201e", "\u2018")
_QUOTED = r"""(?<!\w)(?:"(?:\\.|[^"\\])*"|'[^']*')"""
_LONG_STRING = r"""(?s:"{3}.*|'{3}.*)"""
_UNCLOSED_QUOTE = r"""(?<!\w)["'].*"""
_CURLY_QUOTED = r"[\u201c\u201d\u201e](.*?)[\u201c\u201d]|\u2018(.*?)\u2019(?!\w)"
_IPV6_IN_BRACKETS = re.compile(r"\[\w*:[\w:.%]*\]")
_NEEDS_QUOTES = re.compile(r'[\[\]{};"\u201c\u201d\n]')
_HEADING = re.compile(r"\[([^\[\]]+)\]\s*(#.*)?")
_SECRET_AFTER_A_VALUE = re.compile(r"[\s,](pas+w\w*|pwd|pass|pin)[\s:]", re.IGNORECASE)


@dataclass(frozen=True)
class Statement:
    """A heading, a `key = value`, or a line that is neither."""

    line: int
    section: str
    key: str | None = None
    text: str = ""
    is_heading: bool = False


def read_statements(path: Path) -> Iterator[Statement]:
    section = ""
    lines = enumerate(_read_lines(path), 1)
    for number, line in lines:
        line = line.lstrip()
        key, equals, text = line.partition("=")
        if not line or line.startswith("#"):
            continue
        if heading := _HEADING.fullmatch(line):
            section = normalize_key(heading[1])
            yield Statement(number, section, is_heading=True)
        elif equals and not line.startswith("["):
            while _is_unfinished(text.strip()) and len(text) < MAX_LINE:
                if (following := next(lines, None)) is None:
                    break
                text += f"\n{following[1]}"
            yield Statement(number, section, normalize_key(key), text.strip())
        else:
            yield Statement(number, section)


def normalize_key(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().strip("\"'").lower())


def parse_value(text: str) -> object:
    """Return a value as TOML reads it, or as a string if it has no quotes or brackets."""
    text = _straighten_quotes(text)
    if text.startswith((*_OPENING_QUOTES, "[", "{")):
        with suppress(ValueError):
            return _parse_toml(text)
    return _parse_word(_strip_comment(text))


def parse_list(text: str) -> list[object]:
    """Return the items of a list. On one line, it needs neither brackets nor quotes."""
    text = _straighten_quotes(text)
    with suppress(ValueError):
        value = _parse_toml(text)
        if isinstance(value, list):
            return value
        if isinstance(value, str):
            return [*value.split(",")] if value else []
    if "\n" in text:
        raise ValueError("is a list on several lines, so it needs quotes, commas and a closing ]")
    text = _strip_comment(text)
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1].strip()
    if not text:
        raise ValueError("has no value")
    items = re.findall(rf"((?:{_QUOTED}|[^,])*),", f"{text.removesuffix(',')},")
    _refuse_a_second_key(text)
    return [_parse_word(item.strip()) if item.strip() else "" for item in items]


def parse_secret(text: str) -> object:
    """Return a secret exactly as it was typed. Refuse one that a # might cut short."""
    if not text:
        raise ValueError("has no value: for none, write false")
    advice = "cannot be read whole, so put it in 'single quotes'"
    if text.startswith((*_OPENING_QUOTES, "[", "{")):
        try:
            return _parse_toml(_straighten_quotes(text))
        except ValueError:
            raise ValueError(advice) from None
    if commented := re.fullmatch(r"(false|\d+)\s+#(\s.*)?", text, re.IGNORECASE):
        text = commented[1]
    if re.search(r"(^|^false|^\d+|\s)#", text, re.IGNORECASE):
        raise ValueError(advice)
    return False if text.lower() == "false" else text


def _read_lines(path: Path) -> list[str]:
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError("the file is over 1 MB, so it cannot be a settings file")
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise ValueError("this is a word processor's file: save it as plain text")
    encoding = text_files.detect_encoding(data)
    text = text_files.decode(data, encoding)
    if "\0" in text:  # The lines that it has lost may be the ones that set the pins.
        raise ValueError("the file is damaged (it has NUL bytes): write it again")
    lines = re.split("\r*\n|\r", text)
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("#"):
            continue
        if len(line) > MAX_LINE:
            raise ValueError(f"line {number} is over {MAX_LINE} characters long")
        if _has_garbled_letters(line, encoding):
            raise ValueError(f"line {number} has garbled letters: retype it, and save as UTF-8")
    return lines


def _has_garbled_letters(line: str, encoding: str) -> bool:
    """Return whether the line is in another encoding than the one in which the file was read."""
    if encoding == "cp1252":
        with suppress(UnicodeError):
            return line.encode(encoding).decode() != line
    return "\N{REPLACEMENT CHARACTER}" in line


def _parse_toml(text: str) -> object:
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None


def _is_unfinished(text: str) -> bool:
    """Return whether the text opens a list or a long string that goes on in the next line."""
    try:
        _parse_toml(_straighten_quotes(text))
    except ValueError as error:
        return text.startswith(("[", '"""', "'''")) and "end of document" in str(error)
    return False


def _parse_word(text: str) -> object:
    """Return one value or one item of a list, which may have quotes or none."""
    if re.fullmatch(_QUOTED, text):
        with suppress(ValueError):
            return _parse_toml(text)
    if not text:
        raise ValueError("has no value")
    _refuse_a_second_key(text)
    if text.startswith(_OPENING_QUOTES) or _NEEDS_QUOTES.search(_IPV6_IN_BRACKETS.sub("", text)):
        raise ValueError('cannot be read: write text as "text", and a list as ["one", "two"]')
    return text


def _refuse_a_second_key(text: str) -> None:
    """Keep a secret that was typed on another key's line from being shown as that key's value."""
    unquoted = re.sub(_QUOTED, '""', text)
    if "=" in unquoted or _SECRET_AFTER_A_VALUE.search(unquoted):
        raise ValueError("seems to have another key after it: give that a line, or use quotes")


def _strip_comment(text: str) -> str:
    return re.sub(rf"({_QUOTED})|#.*", lambda found: found[1] or "", text).strip()


def _straighten_quotes(text: str) -> str:
    """Replace each pair of curly quotes, unless it is inside straight ones."""

    def straighten(found: re.Match[str]) -> str:
        if found[0].startswith(('"', "'")):
            return found[0]
        return json.dumps(found[1] or found[2] or "", ensure_ascii=False)

    return re.sub(f"{_LONG_STRING}|{_QUOTED}|{_UNCLOSED_QUOTE}|{_CURLY_QUOTED}", straighten, text)
