"""Turns the bytes of a text file into text, however an editor or a spreadsheet saved it."""

from collections.abc import Sequence

import chardet

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))


def detect_encoding(data: bytes, code_pages: Sequence[str] = ("cp1252",)) -> str:
    """Return a Unicode encoding, or the likeliest of the code pages."""
    found = chardet.detect(
        data,
        include_encodings=[*UNICODE, *code_pages],
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"


def decode(data: bytes, encoding: str = "") -> str:
    return data.decode(encoding or detect_encoding(data), "replace").translate(_INVISIBLE)
