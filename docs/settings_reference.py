"""`make settings`: writes the example file and the manual's tables from the definitions."""

import re
import textwrap
from pathlib import Path

from shutbox.variants import GAMES
from shutbox_firmware.settings.definitions import SECTIONS, Definition, definitions
from shutbox_firmware.settings.file import toml_line, toml_value

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "systemd/shutbox.toml"
MANUAL = ROOT / "docs/settings.md"

_EXAMPLE_HEADER = """\
# Settings for Shut the Box. To change one, take away the # before it, edit it,
# save this file and switch the box off and on. Each line shows the default.
# If there is a mistake, the box's screen says where.
#
# Anybody who can log in to the Pi, or who takes its card out, can read this
# file. So use a PIN and passwords that guard nothing else.
"""
_TABLE_IN_THE_MANUAL = re.compile(
    r"(<!-- `make settings` writes the table of \[(\w+)\]\. -->\n)(?:\|.*\n)*"
)
_MARKDOWN_LINK = re.compile(r"\[([^\[\]]+)\]\([^)]+\)")


def example_file() -> str:
    lines = [_EXAMPLE_HEADER]
    for section in SECTIONS:
        lines.append(f"[{section}]")
        for definition in definitions(section).values():
            comment = _explanation(definition, with_links=False)
            if definition.default_doc:
                comment += f" The default is {definition.default_doc}."
            comment = comment.replace("`", "")
            wrapped = textwrap.wrap(comment, 78, break_on_hyphens=False)
            lines += [f"# {line}" for line in wrapped]
            lines += [f"#{toml_line(definition.key, definition.default)}", ""]
    return "\n".join(lines)


def manual() -> str:
    """Return the manual with its tables of keys written afresh."""
    text = MANUAL.read_text(encoding="utf-8")
    return _TABLE_IN_THE_MANUAL.sub(lambda found: found[1] + _table(found[2]), text)


def _table(section: str) -> str:
    set_by_a_game = {key for rules in GAMES.values() for key in rules if section == "game"}
    rows = ["| key | default | meaning |", "| --- | --- | --- |"]
    for key, definition in definitions(section).items():
        default = definition.default_doc or f"`{toml_value(key, definition.default)}`"
        if key in set_by_a_game:
            default += ", or as `name` sets it"
        rows.append(f"| `{key}` | {default} | {_explanation(definition, with_links=True)} |")
    return "\n".join(rows) + "\n"


def _explanation(definition: Definition, with_links: bool) -> str:
    """Return the sentences that say what a key means, and which values it takes."""
    doc = definition.doc
    if not with_links:
        doc = "" if doc.startswith("See [") else _MARKDOWN_LINK.sub(r"\1", doc)
    # The page's help is written to be read under its label.
    label = f"{definition.label}:" if definition.help else ""
    return " ".join(filter(None, [label, definition.help, doc, _allowed_values(definition)]))


def _allowed_values(definition: Definition) -> str:
    if definition.choices and definition.key != "language":  # A new language is only a .po file.
        *others, last = (f"`{toml_value(definition.key, each)}`" for each in definition.choices)
        return f"It is {', '.join(others)} or {last}."
    if definition.limits:
        least, most = definition.limits
        span = f"{least} or more" if most is None else f"from {least} to {most}"
        return (
            f"It is {span}, or `false` for blank." if definition.is_optional else f"It is {span}."
        )
    return ""


if __name__ == "__main__":
    EXAMPLE.write_text(example_file(), encoding="utf-8", newline="\n")
    MANUAL.write_text(manual(), encoding="utf-8", newline="\n")
