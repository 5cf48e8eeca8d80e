"""This module draws single letters in one bit, and corrects those that would be unreadable."""

import unicodedata
from functools import cache, lru_cache

from font_roboto import font_files
from PIL import Image, ImageDraw, ImageFont

SMALL = 11  # At this size and below, bold letters clog.

# Up to this size the font's accents are all alike, and the rows of the screen nearly touch.
_LARGEST_CORRECTED = 13
_MAX_DESCENT, _MAX_SMALL_ASCENT = 2, 9  # These are pixels from the baseline.
# Each accent has one bitmap for a small letter, and one for a bold letter.
_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": (("#.", ".#"), ("##.", ".##")),
    "\N{COMBINING ACUTE ACCENT}": ((".#", "#."), (".##", "##.")),
    "\N{COMBINING CIRCUMFLEX ACCENT}": ((".#.", "#.#"), (".##.", "#..#")),
    "\N{COMBINING TILDE}": ((".#.#", "#.#."), (".##.#", "#.##.")),
    "\N{COMBINING DIAERESIS}": (("#.#",), ("##.##",)),
}


def baseline(size: int) -> int:
    """Return the distance from the top of a rendered line to its baseline."""
    return size + 2


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    file = font_files["RobotoBold" if size > SMALL else "Roboto"]
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def glyph(letter: str, size: int) -> Image.Image:
    if size <= _LARGEST_CORRECTED and not letter.isascii():
        plain, *marks = list(unicodedata.normalize("NFD", letter))
        if len(marks) == 1 and marks[0] in _ACCENTS and plain.isascii() and plain.isalpha():
            small, bold = _ACCENTS[marks[0]]
            return _accented(plain, bold if size > SMALL else small, size)
    image = Image.new("1", (3 * size, baseline(size) + size // 3))
    ImageDraw.Draw(image).text((size, baseline(size)), letter, 1, _font(size), "ls")
    ink = image.getbbox()
    if ink is None:
        return Image.new("1", ((size + 1) // 4 if letter.isspace() else 0, image.height))
    left, top, right, bottom = ink
    if letter == "r":  # The font's hinting lifts it a pixel above its neighbours.
        x_top = _top_of(glyph("x", size))
        ink_only = image.crop((left, top, right, bottom - (x_top - top)))
        image.paste(0, ink)
        image.paste(ink_only, (left, x_top))
    if size <= _LARGEST_CORRECTED and bottom > baseline(size) + _MAX_DESCENT:
        # Its tail gives up its first row, so that it does not touch the line below.
        tail = image.crop((0, baseline(size) + 1, image.width, image.height + 1))
        image.paste(tail, (0, baseline(size)))
    return image.crop((left, 0, right, image.height))


def _top_of(image: Image.Image) -> int:
    return (image.getbbox() or (0, 0))[1]


def _accented(plain: str, accent: tuple[str, ...], size: int) -> Image.Image:
    letter = glyph("\N{LATIN SMALL LETTER DOTLESS I}" if plain == "i" else plain, size)
    image = Image.new("1", (max(letter.width, len(accent[0])), letter.height))
    image.paste(letter, ((image.width - letter.width) // 2, 0))
    top = _top_of(letter) - 1 - len(accent)
    if size <= SMALL and top < baseline(size) - _MAX_SMALL_ASCENT:
        # A capital gives up its second row, so that its accent stays within the line.
        top, first_row = baseline(size) - _MAX_SMALL_ASCENT, _top_of(letter)
        image.paste(image.crop((0, first_row - 1, image.width, first_row + 1)), (0, first_row))
    left = (image.width - len(accent[0]) + 1) // 2
    for y, row in enumerate(accent, top):
        for x, mark in enumerate(row, left):
            image.putpixel((x, y), 255 if mark == "#" else 0)
    return image
