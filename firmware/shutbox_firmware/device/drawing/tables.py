"""This module draws scores and lists of choices. Three rows fit, and longer lists have pages."""

import math
from functools import lru_cache

from PIL import Image

from shutbox.wording.scene import Choices, Rows, Scene
from shutbox_firmware.device.drawing.canvas import RIGHT, Canvas, badge
from shutbox_firmware.device.drawing.glyphs import SMALL
from shutbox_firmware.device.drawing.lettering import width_of

_ROWS_PER_PAGE = 3
_ROOM_BESIDE_A_NAME = 86
_WIDEST_COLUMN = 76
_NUMBER_WIDTH = 10
_SCROLL_BAR_ROOM = 4
ROOM = RIGHT - _SCROLL_BAR_ROOM  # This is the width of a row beside a scroll bar.


def page_count(scene: Scene) -> int:
    if scene.choices:
        return len(_pages(scene.choices))
    return _pages_for(len(scene.rows))


def _pages_for(rows: int) -> int:
    return max(1, math.ceil(rows / _ROWS_PER_PAGE))


def scroll_bar(canvas: Canvas, page: int, pages: int, top: int = 16, height: int = 33) -> int:
    """Draw a scroll bar if there are several pages. Return the right edge of the space left."""
    if pages == 1:
        return RIGHT
    start, end = (top + height * edge // pages for edge in (page, page + 1))
    bar = Image.new("1", (2, height))
    for y in range(0, height, 2):
        bar.putpixel((1, y), 255)
    bar.paste(255, (0, start - top, 2, max(end, start + 1) - top))
    canvas.stamp(bar, RIGHT - 2, top)
    return RIGHT - _SCROLL_BAR_ROOM


def leaves_room_for_names(rows: Rows) -> bool:
    _, *columns = zip(*rows, strict=True)
    widths = [max(width_of(cell, SMALL) for cell in column) for column in columns]
    return sum(width + 6 for width in widths if width) <= _ROOM_BESIDE_A_NAME


def table(canvas: Canvas, rows: Rows, page: int) -> None:
    """Draw a page of rows. The first column takes the width that the others leave."""
    names, *columns = zip(*rows, strict=True)
    edge = scroll_bar(canvas, page, _pages_for(len(rows)))

    def widths(size: int) -> list[int]:
        widest = (max(width_of(cell, size) for cell in column) for column in columns)
        return [min(width, _WIDEST_COLUMN) for width in widest]

    roomy = max(width_of(name, 12) for name in names) + sum(widths(12)) + 6 * len(columns) <= edge
    size = 12 if roomy else SMALL
    shown = rows[page * _ROWS_PER_PAGE : (page + 1) * _ROWS_PER_PAGE]
    pitch = 14 if len(rows) < _ROWS_PER_PAGE else 12
    for index, (name, *cells) in enumerate(shown):
        baseline, right = pitch + 13 + index * pitch, edge
        for cell, width in reversed(list(zip(cells, widths(size), strict=True))):
            canvas.text(cell, right - width, right, baseline, size, "right")
            right -= width + 6 if width else 0
        canvas.text(name, 0, right, baseline, size, height=pitch - 2)


def choices(canvas: Canvas, listed: Choices, page: int) -> None:
    """Draw a page of choices, down each column in turn, with as many columns as fit."""
    pages = _pages(listed)
    edge = scroll_bar(canvas, page, len(pages))
    columns = _columns(pages[page])
    if not (grid := _grid(pages[page], edge)) or (len(pages) > 1 and len(columns) == 1):
        _column(canvas, columns[0], 0, edge, SMALL)
        return
    size, widths = grid
    spare = edge - sum(widths)
    gap = min(16, spare // max(1, len(columns) - 1))
    left = (spare - gap * (len(columns) - 1)) // 2
    for column, width in zip(columns, widths, strict=True):
        _column(canvas, column, left, left + width, size)
        left += width + gap


def _pages(listed: Choices) -> list[Choices]:
    two_columns = 2 * _ROWS_PER_PAGE
    if _grid(listed, RIGHT):
        return [listed]
    if len(listed) > two_columns and _grid(listed[:two_columns], ROOM):
        return [listed[:two_columns], *_columns(listed[two_columns:])]
    return _columns(listed)


def _columns(listed: Choices) -> list[Choices]:
    return [listed[at : at + _ROWS_PER_PAGE] for at in range(0, len(listed), _ROWS_PER_PAGE)]


@lru_cache(maxsize=8)
def _grid(listed: Choices, room: int) -> tuple[int, list[int]] | None:
    """Return the type size and the widths at which all the columns fit, if there are any."""
    columns = _columns(listed)
    for size in SMALL, SMALL - 1:
        widths = [_NUMBER_WIDTH + max(width_of(label, size) for _, label, _ in c) for c in columns]
        if room - sum(widths) >= 2 * len(columns) - 2:
            return size, widths
    return None


def _column(canvas: Canvas, column: Choices, left: int, right: int, size: int) -> None:
    """Draw a column of choices. The selected one has its number on a bright tile."""
    for row, (number, label, current) in enumerate(column):
        baseline = 25 + 12 * row
        if current:
            canvas.stamp(badge(number), left, baseline - 10)
        else:
            canvas.text(str(number), left, left + 8, baseline, 12, "centre")
        canvas.text(label, left + _NUMBER_WIDTH, right, baseline, size, height=10)
