"""This module draws scores and lists of choices. Four rows fit, and longer lists have pages."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from PIL import Image

from shutbox.menu.page import BACK
from shutbox.wording.scene import Choices, Listed, Rows, Scene
from shutbox_firmware.device.drawing.canvas import RIGHT, Canvas, ChoiceArea, badge
from shutbox_firmware.device.drawing.glyphs import SMALL
from shutbox_firmware.device.drawing.lettering import width_of, with_names_within

T = TypeVar("T")

# Four rows leave this much room for the title and the footer, which keep their place with fewer.
TITLE_BASELINE, FOOTER_BASELINE = 9, 61
_BASELINES, _ROW_HEIGHT = (20, 30, 40, 50), 9
_ROWS_PER_PAGE, _TIGHT = len(_BASELINES), SMALL - 1
_ROOM_BESIDE_A_NAME = 90
_WIDEST_COLUMN = 76
_NUMBER_WIDTH, _GAP = 10, 3
_SCROLL_BAR_ROOM = 4
ROOM = RIGHT - _SCROLL_BAR_ROOM  # This is the width of a row beside a scroll bar.
_HALF = ROOM // 2 - _GAP
_SHORT_NAME = 26  # A name may be cut to this width, if that lets a list have two columns.


def is_full(scene: Scene) -> bool:
    return bool(scene.choices) or len(scene.rows) >= _ROWS_PER_PAGE


def page_count(scene: Scene) -> int:
    """Count the pages that turn by themselves. A pointer keeps its own page up."""
    if scene.choices:
        return 1 if scene.pointer else len(_pages_of_choices(scene.choices))
    return max(1, math.ceil(len(scene.rows) / (_ROWS_PER_PAGE * _column_count(scene))))


def _split(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[at : at + size] for at in range(0, len(items), size)]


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


def _cell_widths(rows: Rows, size: int) -> list[int]:
    _, *columns = zip(*rows, strict=True)
    return [max(width_of(cell, size) for cell in column) for column in columns]


def _width_of_the_cells(rows: Rows) -> int:
    return sum(width + 6 for width in _cell_widths(rows, _TIGHT) if width)


def leaves_room_for_names(rows: Rows) -> bool:
    return _width_of_the_cells(rows) <= _ROOM_BESIDE_A_NAME


def _column_count(scene: Scene) -> int:
    """Set a long table of names and totals in two columns."""
    if scene.number or len(scene.rows) <= _ROWS_PER_PAGE:
        return 1
    return 2 if 0 < _width_of_the_cells(scene.rows) <= _HALF - _SHORT_NAME - 6 else 1


def table(canvas: Canvas, scene: Scene, page: int, left: int = 0) -> None:
    """Draw a page of rows. The first cell of each takes the width that the others leave."""
    rows, count = scene.rows, _column_count(scene)
    edge = scroll_bar(canvas, page, page_count(scene))

    def is_roomy(size: int) -> bool:
        names = max(width_of(name, size) for name, *_ in rows)
        return names + sum(width + 6 for width in _cell_widths(rows, size) if width) <= edge - left

    size = _TIGHT if is_full(scene) else next(filter(is_roomy, (12, SMALL)), _TIGHT)
    baselines = _BASELINES if is_full(scene) else (25, 37, 49) if len(rows) == 3 else (27, 41)
    height = _ROW_HEIGHT if is_full(scene) else 10
    widths = [min(width, _WIDEST_COLUMN) for width in _cell_widths(rows, size)]
    spans = [(left, edge)] if count == 1 else [(0, _HALF), (edge - _HALF, edge)]
    columns = _split(rows, _ROWS_PER_PAGE)[page * count :]
    for column, (start, end) in zip(columns, spans, strict=False):
        for (name, *cells), baseline in zip(column, baselines, strict=False):
            right = end
            for cell, width in reversed(list(zip(cells, widths, strict=True))):
                canvas.text(cell, right - width, right, baseline, size, "right")
                right -= width + 6 if width else 0
            canvas.text(name, start, right + 3 * (count - 1), baseline, size, height=height)


def choices(canvas: Canvas, scene: Scene, page: int) -> None:
    """Draw a page of choices, with Back and the footer under them."""
    pages = _pages_of_choices(scene.choices)
    for index, columns in enumerate(pages):
        if any(each.number == scene.pointer for column in columns for each in column):
            page = index
    edge = scroll_bar(canvas, page, len(pages))
    first, *second = pages[page]
    middle = edge
    if second:
        middle = min(max(_width_of(first) + _GAP, edge // 2 + 1), edge - _width_of(second[0]))
    for column, span in zip(pages[page], ((0, middle - 1), (middle, edge)), strict=False):
        for choice, baseline in zip(column, _BASELINES, strict=False):
            _choice(canvas, choice, *span, baseline)
    left = 0
    for back in (each for each in scene.choices if each.number == BACK):
        left = _width_of([back]) + 1
        _choice(canvas, back, 0, left, FOOTER_BASELINE)
    canvas.text(scene.footer, left + _GAP, RIGHT, FOOTER_BASELINE, _TIGHT, "right", _ROW_HEIGHT)
    for number, *area in canvas.targets:
        if number == scene.pointer:
            canvas.invert(*area)


@lru_cache(maxsize=8)
def _pages_of_choices(choices: Choices) -> list[list[Sequence[Listed]]]:
    """Return each page's columns. Two share a page if they fit, with names cut as need be."""
    listed = [each for each in choices if each.number != BACK]
    for name_width in range(RIGHT, _SHORT_NAME - 1, -4):
        cut = [c._replace(label=with_names_within(c.label, name_width, _TIGHT)) for c in listed]
        columns = _split(cut, _ROWS_PER_PAGE)
        if len(columns) == 2 and sum(map(_width_of, columns)) + _GAP <= RIGHT:
            return [columns]
    return [[column] for column in _split(listed, _ROWS_PER_PAGE)]


def _width_of(column: Sequence[Listed]) -> int:
    return _NUMBER_WIDTH + max(width_of(each.label, _TIGHT) for each in column)


def _choice(canvas: Canvas, choice: Listed, left: int, right: int, baseline: int) -> None:
    """Draw a choice. Its number is on a tile if it is in force."""
    if choice.current:
        canvas.stamp(badge(choice.number), left, baseline - 8)
    else:
        canvas.text(str(choice.number), left, left + 8, baseline, _TIGHT, "centre")
    canvas.text(choice.label, left + _NUMBER_WIDTH, right, baseline, _TIGHT, height=_ROW_HEIGHT)
    canvas.targets.append(
        ChoiceArea(choice.number, left, baseline - _ROW_HEIGHT, right, baseline + 2)
    )
