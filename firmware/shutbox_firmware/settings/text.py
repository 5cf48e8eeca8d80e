"""Turns a settings file, however an editor saved it or a person typed it, into plain TOML."""

import json
import re
from pathlib import Path

from shutbox_firmware.settings import text_files

MAX_BYTES = 1_000_000
MAX_LINE = 2000
SECRETS = ("pin", "password")
AGAIN = "@"  # in a heading that comes a second time, which TOML would refuse, before its line

_ODD_SPACE = re.compile(r"[^\S\n ]")
_SECTION = re.compile(r"\[ *([\w -]+?) *\] *(?:[#;].*)?")
_KEY = re.compile(r"(\w[\w -]*?) *= *(.*)")
_LIST = re.compile(r"\[([^\[\]#]*)\] *(?:#.*)?")
_LIST_WITHOUT_BRACKETS = re.compile(  # one in no quotes at all is read as text, and split later
    r"""((?:"[^"#]*"|'[^'#]*'|[\u201c\u2018][^,#]*[\u201d\u2019]) *,[^\[\]#]*)(?:#.*)?"""
)
_ITEM = re.compile(r""" *(?:"(?:\\.|[^"\\])*"|'[^']*'|\u201c.*?\u201d) *(?=,|$)|[^,]+""")
_SECRET = re.compile(rf"\s*({'|'.join(SECRETS)})\s*=\s*(\S.*?)\s*", re.IGNORECASE)
_SECRET_WITH_NO_SIGN = re.compile(rf"\s*({'|'.join(SECRETS)})(\s*:|\s+[^\s=]).*", re.IGNORECASE)
_SECRET_AFTER_ANOTHER_KEY = re.compile(
    r"""(?P<kept>[\w -]+=(?: *"[^"]*"|[^"'#{\[]*?[^ ,;"'#{\[]))[ ,;]+"""
    r"(?P<key>pas+w\w*d|pwd|pass|pin)(?P<sign> *[=:]| +(?=[^ #]))(.*)",
    re.IGNORECASE,
)
_IPV6 = re.compile(r"(\[\w*:[\w:.%]*\](?::\d+)?) *(?:#.*)?")
_IN_QUOTES = re.compile(r"""("(?:\\.|[^"\\])*"|'[^']*')(.*)""")
_IN_CURLY_QUOTES = re.compile(
    r"(?:[\u201c\u201d\u201e](.*?)[\u201c\u201d]|\u2018(.*?)\u2019)\s*(?:#.*)?"
)
_BARE = re.compile(r"""([^"'\[{#][^#]*?) *(?:#.*)?""")


def read_text(path: Path) -> tuple[str, list[str]]:
    """The TOML, and a warning for each line that may not have been meant as it was read."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError("the file is over 1 MB, so it cannot be a settings file")
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise ValueError("this is a word processor's file: save it as plain text")
    text = text_files.decode(data)
    if "\0" in text:  # The lines that it has lost may be the ones that set the pins.
        raise ValueError("the file is damaged (it has NUL bytes): write it again")
    lines = re.split("\r*\n|\r", text)
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE and not line.lstrip().startswith("#"):
            raise ValueError(f"line {number} is over {MAX_LINE} characters long")
    tidied, warnings, headings = [], [], set()
    for number, line in enumerate(lines, 1):
        if slip := _SECRET_WITH_NO_SIGN.fullmatch(line):
            raise ValueError(f"line {number}: {slip[1].lower()} needs an = after it")
        toml, doubt = _line_as_toml(line)
        if toml in headings:  # as when the manual's lines are pasted at the end
            toml = f'["{toml[1:-1]}{AGAIN}{number}"]'
        elif _SECTION.fullmatch(toml):
            headings.add(toml)
        tidied.append(toml)
        if doubt:
            warnings.append(f"Line {number}: {doubt}")
    return "\n".join(tidied), warnings


def _line_as_toml(line: str) -> tuple[str, str]:
    """With a warning, or an empty one."""
    if secret := _SECRET.fullmatch(line):
        key = secret[1].lower()
        value, doubt = _secret(key, secret[2])
        return f'"{key}" = {value}', doubt
    line = _ODD_SPACE.sub(" ", line).strip()
    if (both := _SECRET_AFTER_ANOTHER_KEY.fullmatch(line)) and not _could_be_a_name(both):
        key = "pin" if both["key"].lower() == "pin" else "password"
        return _tidy(both["kept"]), f"{key} needs a line of its own, so it is not read."
    return _tidy(line), ""


def _could_be_a_name(line: re.Match[str]) -> bool:
    """Such as names = Ann, Pin Lee."""
    takes_a_name = key_name(line["kept"].partition("=")[0]) in ("name", "names", "room")
    return takes_a_name and line["key"].lower() in ("pin", "pass") and not line["sign"].strip()


def _secret(key: str, typed: str) -> tuple[str, str]:
    """As TOML, with nothing in it tidied, and a warning if a # in it could be meant either way."""
    if quoted := _IN_QUOTES.fullmatch(typed):
        return quoted[1] + _ODD_SPACE.sub(" ", quoted[2]), ""
    if curly := _IN_CURLY_QUOTES.fullmatch(typed):
        return json.dumps(curly[1] or curly[2] or "", ensure_ascii=False), ""
    if typed[0] in "\"'#[{":
        return typed, ""  # for TOML to refuse
    if re.fullmatch(r"false\s*(#.*)?", typed, re.IGNORECASE):
        return "false", ""
    whole, *comments = re.split(r"\s+#", typed)  # a # with no space before it is not a comment
    doubt = ""
    if comments and comments[0][:1].strip():
        doubt = f"the # after {key} starts a comment. If it is part of the secret, use quotes."
    elif re.match(r"\d+#", whole):  # which TOML itself reads as a number and a comment
        doubt = f"the # in {key} is read as part of it. Put the secret in quotes."
    return json.dumps(whole, ensure_ascii=False), doubt


def _tidy(line: str) -> str:
    if line.startswith(("#", ";")):
        return ""
    if section := _SECTION.fullmatch(line):
        return f"[{key_name(section[1])}]"
    pair = _KEY.fullmatch(line)
    if pair and key_name(pair[1]) in ("broker", "listen") and (host := _IPV6.fullmatch(pair[2])):
        return f'{key_name(pair[1])} = "{host[1]}"'
    if pair and (items := _LIST.fullmatch(pair[2]) or _LIST_WITHOUT_BRACKETS.fullmatch(pair[2])):
        words = (_quoted(item.strip()) for item in _ITEM.findall(items[1]) if item.strip())
        return f"{json.dumps(key_name(pair[1]), ensure_ascii=False)} = [{', '.join(words)}]"
    if '"' not in line.partition("#")[0]:
        line = re.sub("[\u201c\u201d\u201e]", '"', line)
    if not (pair := _KEY.fullmatch(line)):
        return line
    value = re.sub("^\u2018(.*)\u2019", r"'\1'", pair[2])
    # TOML refuses True, pub and 03. As text, they are read by what the key takes.
    if bare := _BARE.fullmatch(value):
        value = json.dumps(bare[1], ensure_ascii=False)
    return f"{json.dumps(key_name(pair[1]), ensure_ascii=False)} = {value}"


def _quoted(item: str) -> str:
    """One item of a list, in whatever quotes or none, as TOML text."""
    if item[0] in "\"'":
        return item
    return json.dumps(item.strip("\u201c\u201d\u201e\u2018\u2019"), ensure_ascii=False)


def key_name(text: str) -> str:
    return re.sub("[ -]+", "_", text.strip().lower())
