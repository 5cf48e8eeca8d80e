"""This module renders text in one bit. Letters are set a pixel apart, so that none can touch."""

import re
from functools import lru_cache

from PIL import Image

from shutbox.wording.phrases import NAME
from shutbox_firmware.device.drawing.glyphs import SMALL, baseline, glyph

SIZES = (64, 52, 44, 36, 30, 24, 20, 18, 16, 14, 13, 12, 11, 10)
_MIN_NAME_LENGTH = 3
_TO_BE_CONTINUED = "…"
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d\ufe0e\ufe0f"))


def _drawable(name: re.Match[str]) -> str:
    """Return the name, or its seat if the font lacks any of its letters."""
    missing, letters = glyph("\uffff", SMALL), name[1].translate(_JOINERS)
    return name[2] if any(glyph(letter, SMALL) == missing for letter in letters) else letters


def drawable(text: str) -> str:
    """Return the text with each marked name replaced by letters that the font has."""
    return NAME.sub(_drawable, text)


@lru_cache(maxsize=256)
def render(text: str, size: int) -> Image.Image:
    # A 1 is so narrow that it crowds the next word.
    letters = drawable(text).replace("1 ", "1\u200b ")
    glyphs = [glyph(letter, size) for letter in letters]
    gap = 1 + size // 24
    width = max(0, sum(each.width + gap for each in glyphs) - gap)
    line = Image.new("1", (width, glyph(" ", size).height))
    x = 0
    for each in glyphs:
        line.paste(each, (x, 0))
        x += each.width + gap
    return line


def width_of(text: str, size: int) -> int:
    return render(text, size).width


def _height(text: str, size: int) -> int:
    ink = render(text, size).getbbox()
    return baseline(size) - ink[1] if ink else 0


@lru_cache(maxsize=256)
def fit(text: str, width: int, largest: int, height: int = 64) -> tuple[str, int]:
    """Return the text and the largest size that fits. If none does, a name may be shortened."""
    for size in SIZES:
        if size <= largest and width_of(text, size) <= width and _height(text, size) <= height:
            return text, size
    size = min(largest, SMALL if _height(text, SMALL) <= height else SIZES[-1])
    if width_of(text, size) <= width or not (found := NAME.search(text)):
        return text, size
    before, name, after = text[: found.start()], _drawable(found), text[found.end() :]
    for length in range(len(name) - 1, _MIN_NAME_LENGTH - 1, -1):
        shortened = f"{before}{name[:length].rstrip()}…{after}"
        if width_of(shortened, size) <= width:
            return shortened, size
    return text, size


def wrap(text: str, width: int, size: int) -> list[str]:
    lines = [""]
    for letter in text:
        lines[-1] += letter
        if width_of(lines[-1], size) > width:
            line = lines.pop()
            head, _, tail = line.rpartition(" ") if " " in line else (line[:-1], "", letter)
            lines += [head, tail]
    return lines


@lru_cache(maxsize=8)
def parts(text: str, width: int, size: int) -> list[str]:
    """Split a line that is too long into parts. Each but the last ends in an ellipsis."""
    *firsts, last = wrap(drawable(text), width - width_of(_TO_BE_CONTINUED, size) - 1, size)
    return [*(part + _TO_BE_CONTINUED for part in firsts), last]
