"""Collects every message into shutbox/wording/shutbox.pot. Run it with `make catalogue`."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

ROOT = Path(__file__).parents[1]
TEMPLATE = ROOT / "shutbox/wording/shutbox.pot"
MARKERS = {"say": None, "later": None, "plural": (1, 2), "meaning": ((1, "c"), 2)}
HEADER = b"""# Every message, for a translator to start from. `make catalogue` writes this file.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""


def messages_in(folder):
    for path in sorted(folder.rglob("*.py")):
        for _, message, _, context in extract_from_file("python", path, MARKERS):
            yield path.relative_to(ROOT).as_posix(), message, context


def template():
    catalogue, text = Catalog(), io.BytesIO()
    for path, message, context in messages_in(TEMPLATE.parent):
        catalogue.add(message, locations=[(path, 0)], context=context)
    write_po(text, catalogue, width=100, omit_header=True, include_lineno=False)
    return HEADER + text.getvalue()


if __name__ == "__main__":
    TEMPLATE.write_bytes(template())
