"""This module renders text in one bit. Letters are set a pixel apart, so that none can touch."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageChops

from shutbox.wording.phrases import NAME
from shutbox_firmware.device.drawing.glyphs import SMALL, baseline, glyph

SIZES = (64, 52, 44, 36, 30, 24, 20, 18, 16, 14, 13, 12, 11, 10)
_MIN_NAME_LENGTH = 3
_TO_BE_CONTINUED = "…"
_GROUP = re.compile(r"\([^(]*\)$")
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d\ufe0e\ufe0f"))


def _drawable(name: re.Match[str]) -> str:
    """Return the name, or its seat if the font lacks any of its letters."""
    missing, letters = glyph("\uffff", SMALL), name[1].translate(_JOINERS)
    return name[2] if any(glyph(letter, SMALL) == missing for letter in letters) else letters


def drawable(text: str) -> str:
    """Return the text with each marked name replaced by letters that the font has."""
    return NAME.sub(_drawable, text)


@lru_cache(maxsize=512)
def _squashed(letter: str, size: int, height: int) -> Image.Image:
    """Return the letter, without enough of the rows that repeat the one above to fit the height."""
    image, foot = glyph(letter, size), baseline(size)
    top = box[1] if (box := image.getbbox()) else foot
    if foot - top <= height:
        return image
    rows = [image.crop((0, y, image.width, y + 1)) for y in range(image.height)]

    def change_at(y: int) -> int:
        return ImageChops.logical_xor(rows[y], rows[y - 1]).histogram()[-1]

    dropped = sorted(range(top + 1, foot), key=change_at)[: foot - top - height]
    squashed = Image.new("1", image.size)
    for y, row in enumerate((row for y, row in enumerate(rows) if y not in dropped), len(dropped)):
        squashed.paste(row, (0, y))
    return squashed


@lru_cache(maxsize=256)
def render(text: str, size: int, height: int = 64) -> Image.Image:
    """Render a line. A letter that would rise more than `height` above the baseline is squashed."""
    # A 1 is so narrow that it crowds the next word.
    letters = drawable(text).replace("1 ", "1\u200b ")
    glyphs = [_squashed(letter, size, height) for letter in letters]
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
    short = _shortened(name, width, lambda short: width_of(before + short + after, size))
    return (before + short + after if short else with_names_within(text, width, size)), size


def with_names_within(text: str, width: int, size: int) -> str:
    """Return the drawable text, with each name that is wider than `width` shortened."""

    def within(found: re.Match[str]) -> str:
        name = _drawable(found)
        if width_of(name, size) <= width:
            return name
        return _shortened(name, width, lambda short: width_of(short, size))

    return NAME.sub(within, text)


def _shortened(name: str, width: int, measure: Callable[[str], int]) -> str:
    """Return the longest short form of the name that measures `width` at most, or else nothing."""
    forms = [_without_its_middle(name, kept) for kept in range(_MIN_NAME_LENGTH, len(name))]
    fitting = bisect_right(forms, width, key=measure)
    return forms[fitting - 1] if fitting else ""


def _without_its_middle(name: str, kept: int) -> str:
    """Keep some of the end too, since a surname or a group may be all that tells two apart."""
    group = _GROUP.search(name)
    end = min(len(group[0]), kept // 2) if group else kept // 4
    return f"{name[: kept - end].rstrip()}…{name[len(name) - end :].lstrip()}"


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
