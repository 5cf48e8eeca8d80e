"""These pictures need no words. Each is two images, side by side and as tall as a die."""

from collections.abc import Callable
from functools import cache

from PIL import Image, ImageDraw

from shutbox.wording.scene import Picture

_SIDE = 29
Pair = tuple[Image.Image, Image.Image]


def _blank() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("1", (_SIDE, _SIDE))
    return image, ImageDraw.Draw(image)


@cache
def _smile_and_tick() -> Pair:
    """Draw a bright face. The frown is dark, so the two differ even at a glance."""
    face, draw = _blank()
    draw.ellipse((0, 0, 28, 28), fill=255)
    for x in 8, 17:
        draw.ellipse((x, 7, x + 3, 12), fill=0)
    draw.chord((6, 8, 22, 24), 0, 180, fill=0)
    tick, draw = _blank()
    draw.line([(3, 15), (11, 24), (26, 4)], fill=255, width=5, joint="curve")
    return face, tick


@cache
def _frown_and_cross() -> Pair:
    face, draw = _blank()
    draw.ellipse((0, 0, 28, 28), outline=255, width=2)
    for x in 8, 17:
        draw.ellipse((x, 8, x + 3, 12), fill=255)
    draw.arc((7, 17, 21, 29), 200, 340, fill=255, width=2)
    cross, draw = _blank()
    for line in (5, 5, 23, 23), (5, 23, 23, 5):
        draw.line(line, fill=255, width=5)
    return face, cross


@cache
def _arrow_and_button() -> Pair:
    arrow, draw = _blank()
    draw.rectangle((3, 12, 15, 16), fill=255)
    draw.polygon([(15, 6), (26, 14), (15, 22)], fill=255)
    button, draw = _blank()
    draw.ellipse((0, 0, 28, 28), outline=255, width=2)
    draw.ellipse((4, 4, 24, 24), fill=255)
    return arrow, button


@cache
def _eyes() -> Pair:
    eye, draw = _blank()
    draw.ellipse((2, 0, 26, 28), fill=255)
    draw.ellipse((8, 3, 20, 17), fill=0)  # The eyes look up from the table.
    draw.ellipse((11, 6, 13, 8), fill=255)
    return eye, eye


PICTURES: dict[Picture, Callable[[], Pair]] = {
    "right": _smile_and_tick,
    "wrong": _frown_and_cross,
    "button": _arrow_and_button,
    "eyes": _eyes,
}
