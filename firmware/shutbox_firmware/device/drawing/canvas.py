"""This module draws the things that screens are made of, such as text, dice, lids and stars."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

import segno
from PIL import Image, ImageChops, ImageDraw

from shutbox.wording.scene import LidLook
from shutbox_firmware.device.drawing import glyphs, lettering

RIGHT = 127  # The last column and row stay dark, so that the picture has room to shift.
_QR_SIDE = 62
_PIPS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


class ChoiceArea(NamedTuple):
    """A choice of the menu was drawn here, so that the simulator can make it clickable."""

    number: int
    left: int
    top: int
    right: int
    bottom: int


class Canvas:
    def __init__(self, moment: float = 0.0) -> None:
        """Start a blank frame. `moment`, from 0 to 1, selects the part of an overlong line."""
        self.image = Image.new("1", (128, 64))
        self.has_parts = False
        self.targets: list[ChoiceArea] = []
        self._moment = moment

    def stamp(self, ink: Image.Image, x: int, y: int) -> None:
        self.image.paste(255, (x, y), ink)

    def text(
        self,
        text: str,
        left: int,
        right: int,
        baseline: int,
        size: int,
        align: Literal["left", "centre", "right"] = "left",
        height: int | None = None,
    ) -> int:
        """Draw text at `size`, or smaller to fit the width and `height`. Return its width."""
        text, size = lettering.fit(text, right - left, size, height or baseline)
        if lettering.width_of(text, size) > right - left:
            text = self._part_of(text, right - left, size)
        ink = lettering.render(text, size, height or baseline)
        spare = right - left - ink.width
        x = left + {"left": 0, "centre": spare // 2, "right": spare}[align]
        self.stamp(ink, x, baseline - glyphs.baseline(size))
        return ink.width

    def invert(self, left: int, top: int, right: int, bottom: int) -> None:
        area = self.image.crop((left, top, right, bottom))
        self.image.paste(ImageChops.logical_xor(area, Image.new("1", area.size, 255)), (left, top))

    def _part_of(self, text: str, width: int, size: int) -> str:
        self.has_parts = True
        parts = lettering.parts(text, width, size)
        return parts[int(self._moment * len(parts))]


@lru_cache(maxsize=32)
def die(face: int, side: int, numeral: bool, counted: int = 6) -> Image.Image:
    """Draw a die. The dots beyond the first `counted` are only specks."""
    image = Image.new("1", (side, side))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, side - 1, side - 1), side // 7, fill=255)
    if numeral:
        size = 30 if side < 40 else 52
        digit = lettering.render(str(face), size)
        foot = (side + round(0.71 * size)) // 2
        image.paste(0, ((side - digit.width) // 2, foot - glyphs.baseline(size)), digit)
        return image
    middle, step = side // 2, round(side * 0.28)
    for index, (column, row) in enumerate(_PIPS[face]):
        x, y = middle + column * step, middle + row * step
        radius = side // 9 if index < counted else 1
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), fill=0)
    return image


@lru_cache(maxsize=64)
def tumbling_die(frame: int, side: int) -> Image.Image:
    """Draw a rolling die as an outline, so that nobody mistakes it for the throw."""
    image = Image.new("1", (side, side))
    draw = ImageDraw.Draw(image)
    angle, middle = math.radians(frame * 35 + 20), side // 2

    def turned(x: float, y: float) -> tuple[int, int]:
        return (
            middle + round(x * math.cos(angle) - y * math.sin(angle)),
            middle + round(x * math.sin(angle) + y * math.cos(angle)),
        )

    half = (middle - 0.5) / math.sqrt(2)
    draw.polygon(
        [turned(x * half, y * half) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], 0, 1
    )
    for column, row in _PIPS[(3, 6, 2, 5, 1, 4)[frame % 6]]:
        x, y = turned(column * half / 2, row * half / 2)
        draw.rectangle((x - 1, y - 1, x + 1, y + 1), fill=255)
    return image


@lru_cache(maxsize=64)
def lid(number: int, look: LidLook, width: int) -> Image.Image:
    """Draw a lid as a bright tile if up, a numbered bar if pending, or a bare bar if counted."""
    image = Image.new("1", (width, 14))
    draw = ImageDraw.Draw(image)
    size = 12 if width >= 13 and number < 10 else 10
    digits = lettering.render(str(number), size)
    corner = ((width - digits.width) // 2, (11 if look == "up" else 10) - glyphs.baseline(size))
    if look == "up":
        draw.rounded_rectangle((0, 0, width - 1, 13), 1, fill=255)
        image.paste(0, corner, digits)
    else:
        draw.rectangle((0, 12, width - 1, 13), fill=255)
    if look == "pending":
        image.paste(255, corner, digits)
    return image


@lru_cache(maxsize=1)
def flag(word: str) -> Image.Image:
    letters = lettering.render(word, 12)
    image = Image.new("1", (letters.width + 4, 15))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, image.width - 1, 14), 2, fill=255)
    image.paste(0, (2, 11 - glyphs.baseline(12)), letters)
    return image


@lru_cache(maxsize=9)
def badge(number: int) -> Image.Image:
    image = Image.new("1", (7, 9), 255)
    digit = lettering.render(str(number), 10)
    image.paste(0, ((8 - digit.width) // 2, 8 - glyphs.baseline(10)), digit)
    return image


@lru_cache(maxsize=8)
def star(radius: int) -> Image.Image:
    image = Image.new("1", (2 * radius + 1, 2 * radius + 1))
    draw = ImageDraw.Draw(image)
    draw.line((0, radius, 2 * radius, radius), fill=255)
    draw.line((radius, 0, radius, 2 * radius), fill=255)
    core = radius // 3
    draw.rectangle((radius - core, radius - core, radius + core, radius + core), fill=255)
    return image


@lru_cache(maxsize=1)
def qr_code(text: str) -> Image.Image:
    """Draw a dark code on a lit ground. A module is two pixels wide up to 53 bytes, then one."""
    # Left to itself segno would use Latin-1 where it could, and a phone would seek another name.
    code = segno.make_qr(text, error="l", encoding="utf-8")
    rows = [list(row) for row in code.matrix_iter(border=0)]
    image = Image.new("1", (len(rows), len(rows)))
    image.putdata([0 if dark else 255 for row in rows for dark in row])
    scale = 2 if 2 * (len(rows) + 2) <= _QR_SIDE else 1
    side = scale * len(rows)
    ground = Image.new("1", (_QR_SIDE, _QR_SIDE), 255)
    ground.paste(
        image.resize((side, side), Image.Resampling.NEAREST), ((_QR_SIDE - side) // 2,) * 2
    )
    return ground
