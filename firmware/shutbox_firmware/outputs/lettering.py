"""Text in one bit. Letters are set one by one, a pixel apart, so that none can touch."""

import re
from functools import lru_cache

from font_roboto import font_files
from PIL import Image, ImageDraw, ImageFont

from shutbox.wording.phrases import NAME

SIZES = (64, 52, 44, 36, 30, 24, 20, 18, 16, 14, 13, 12, 11, 10)
SMALL = 11  # at this size and below, bold letters clog


def baseline(size: int) -> int:
    """How far down a rendered line its baseline lies."""
    return size + 2


@lru_cache(maxsize=1)  # each size takes a quarter of a megabyte, and its letters are kept anyway
def _font(size: int) -> ImageFont.FreeTypeFont:
    file = font_files["RobotoBold" if size > SMALL else "Roboto"]
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def _glyph(letter: str, size: int) -> Image.Image:
    image = Image.new("1", (3 * size, baseline(size) + size // 3))
    ImageDraw.Draw(image).text((size, baseline(size)), letter, 1, _font(size), "ls")
    ink = image.getbbox()
    if ink is None:
        return Image.new("1", ((size + 1) // 4 if letter.isspace() else 0, image.height))
    left, top, right, bottom = ink
    if letter == "r":  # the font's hinting lifts it a pixel above its neighbours
        x_top = (_glyph("x", size).getbbox() or ink)[1]
        ink_only = image.crop((left, top, right, bottom - (x_top - top)))
        image.paste(0, ink)
        image.paste(ink_only, (left, x_top))
    return image.crop((left, 0, right, image.height))


def _drawable(name: re.Match[str]) -> str:
    """The letters of a name that the font has, or its seat if it has too few."""
    missing = _glyph("\uffff", SMALL)
    kept = "".join(letter for letter in name[1] if _glyph(letter, SMALL) != missing).strip()
    return kept if kept == name[1] or any(map(str.isalnum, kept)) else name[2]


def drawable(text: str) -> str:
    """With each name as plain letters."""
    return NAME.sub(_drawable, text)


@lru_cache(maxsize=64)
def render(text: str, size: int) -> Image.Image:
    letters = drawable(text).replace("1 ", "1\u200b ")  # a 1 is all stem, and crowds the next word
    glyphs = [_glyph(letter, size) for letter in letters]
    gap = 1 + size // 24
    width = max(0, sum(glyph.width + gap for glyph in glyphs) - gap)
    line = Image.new("1", (width, _glyph(" ", size).height))
    x = 0
    for glyph in glyphs:
        line.paste(glyph, (x, 0))
        x += glyph.width + gap
    return line


def width_of(text: str, size: int) -> int:
    return render(text, size).width


def _height(text: str, size: int) -> int:
    ink = render(text, size).getbbox()
    return baseline(size) - ink[1] if ink else 0


@lru_cache(maxsize=64)
def fit(text: str, width: int, largest: int, height: int = 64) -> tuple[str, int]:
    """The largest size at which the text fits. Failing that, its name is shortened."""
    for size in SIZES:
        if size <= largest and width_of(text, size) <= width and _height(text, size) <= height:
            return text, size
    size = min(largest, SMALL if _height(text, SMALL) <= height else SIZES[-1])
    if not (found := NAME.search(text)):
        return text, size
    before, name, after = text[: found.start()], _drawable(found), text[found.end() :]
    while len(name) > 1 and width_of(text, size) > width:
        name = name[:-1]
        text = f"{before}{name.rstrip()}…{after}"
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
