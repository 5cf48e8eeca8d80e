"""Where each part of a scene goes. Rows sit on the panel's pages, and labels stay still."""

import math
from functools import lru_cache

from PIL import Image

from shutbox.wording.scene import LidLook, Rows, Scene
from shutbox_firmware.outputs.canvas import (
    Canvas,
    badge,
    die,
    flag,
    lid,
    qr_code,
    star,
    tumbling_die,
)
from shutbox_firmware.outputs.lettering import SMALL, fit, width_of, wrap

RIGHT = 127  # the last column and row stay dark, so that the picture has room to shift
_DIE, _LABEL = 29, 29
_ROWS_A_PAGE = 3
_ROOM_BESIDE_A_NAME = 90
_TUMBLE_STEP, _FRAMES_IN_A_TAP = 0.1, 3
_PARTY_STEP, _PARTY_FRAMES = 0.2, 20
_PAGE_STEP = 3.0
_STARS = ((6, 22), (14, 32), (6, 42), (120, 22), (112, 32), (120, 42))
_STAR_RADII = (2, 3, 5, 3, 2, 1)


def frame_at(scene: Scene, age: float) -> tuple[tuple[int, int], float]:
    """The frame and page for a scene `age` seconds old, and how long until they may change."""
    frame, step = 0, math.inf
    pages = math.ceil(len(_fitted(scene).rows) / _ROWS_A_PAGE)
    if scene.tumbling:
        frame, step = int(age / _TUMBLE_STEP), _TUMBLE_STEP
    elif scene.party and age < _PARTY_STEP * _PARTY_FRAMES:
        frame, step = int(age / _PARTY_STEP), _PARTY_STEP
    elif pages > 1:
        step = _PAGE_STEP
    return (frame, int(age / _PAGE_STEP) % max(pages, 1)), step - age % step


def paint(canvas: Canvas, scene: Scene, frame: int = 0, page: int = 0) -> None:
    if scene.large and scene.poster:
        _poster(canvas, scene, *scene.poster)
        return
    if scene.qr:
        _address(canvas, scene)
        return
    scene = _fitted(scene)
    _top_row(canvas, scene, frame)
    if scene.rows:
        _table(canvas, scene.rows, page)
    elif scene.choices:
        _choices(canvas, scene.choices)
    else:
        _middle(canvas, scene, frame)
    if scene.lids:
        _lid_row(canvas, scene)
    elif scene.footer:
        canvas.text(scene.footer, 0, RIGHT, 60, SMALL, "centre")


def _fitted(scene: Scene) -> Scene:
    """With its shorter lines or rows, if the full ones do not fit."""
    if scene.shorter_lines and any(width_of(line, SMALL) > RIGHT for line in scene.lines):
        scene = scene._replace(lines=scene.shorter_lines)
    if scene.shorter_rows:
        tables = (
            rows for rows in (scene.rows, *scene.shorter_rows) if _leaves_room_for_names(rows)
        )
        scene = scene._replace(rows=next(tables, scene.shorter_rows[-1]))
    return scene


def _leaves_room_for_names(rows: Rows) -> bool:
    _, *columns = zip(*rows, strict=True)
    widths = [max(width_of(cell, SMALL) for cell in column) for column in columns]
    return sum(width + 6 for width in widths if width) <= _ROOM_BESIDE_A_NAME


def _poster(canvas: Canvas, scene: Scene, caption: str, big: str) -> None:
    canvas.text(caption, 0, RIGHT, 12, 13, "centre")
    if big:
        canvas.text(
            big, 0, RIGHT, 62 if big.isdecimal() else 52, 64 if big.isdecimal() else 36, "centre"
        )
        return
    left = (RIGHT - 52 * len(scene.dice) + 5) // 2
    for index, face in enumerate(scene.dice):
        canvas.stamp(die(face, 47, scene.numerals), left + 52 * index, 16)


def _address(canvas: Canvas, scene: Scene) -> None:
    code = qr_code(scene.qr)
    canvas.stamp(code, 0, (63 - code.height) // 2)
    left = code.width + 2
    lines = [part for line in scene.lines for part in wrap(line, RIGHT - left, SMALL - 1)]
    for index, line in enumerate(lines[:5]):
        canvas.text(line, left, RIGHT, 10 + 12 * index, SMALL, "centre")


def _top_row(canvas: Canvas, scene: Scene, frame: int) -> None:
    if scene.party and scene.rows:
        for x, offset in (5, 0), (RIGHT - 6, 3):
            _star(canvas, x, 7, frame + offset)
        canvas.text(scene.title, 13, RIGHT - 13, 12, 14, "centre")
        return
    if not scene.asides:
        width = canvas.text(scene.title, 0, RIGHT, 12, 13, "centre")
        if scene.title and not scene.lids and (rule := (RIGHT - width) // 2 - 4) > 3:
            for x in 0, RIGHT - rule:
                canvas.stamp(Image.new("1", (rule, 1), 255), x, 7)
        return
    spare = RIGHT - width_of(*fit(scene.title, RIGHT, 13)) - 6
    fitting = (aside for aside in scene.asides if width_of(aside, SMALL) <= spare)
    aside = next(fitting, scene.asides[-1])
    taken = canvas.text(aside, 0, RIGHT, 12, SMALL, "right") + 6 if aside else 0
    canvas.text(scene.title, 0, RIGHT - taken, 12, 13)


def _middle(canvas: Canvas, scene: Scene, frame: int) -> None:
    left, right = 0, RIGHT
    lines = "\n".join(scene.lines).splitlines()
    dice = [die(face, _DIE, scene.numerals) for face in scene.dice]
    dice += [tumbling_die(frame + 4 * index, _DIE) for index in range(scene.tumbling)]
    for index, image in enumerate(dice):
        canvas.stamp(image, index * (_DIE + 3), 17)
        left = (index + 1) * (_DIE + 3) + 1
    if scene.lines_wait and frame < _FRAMES_IN_A_TAP:
        return
    if scene.party and all(width_of(line, 10) <= RIGHT - 42 for line in lines):
        for index, (x, y) in enumerate(_STARS):
            _star(canvas, x, y, frame + 2 * index)
        left, right = 21, RIGHT - 21
    if scene.number:
        # The label and the number each keep their place, so a lid changes few bytes.
        left_of_number = left + max(_LABEL, canvas.text(scene.label, left, right, 44, SMALL) + 3)
        canvas.text(scene.number, left_of_number, right, 44, 36, "centre")
        if lines:
            canvas.stamp(flag(lines[0]), left - 1, 17)
        return
    match lines:
        case [only]:
            canvas.text(only, left, right, 40, 24, "centre", height=24)
        case [upper, lower]:
            canvas.text(upper, left, right, 28, 14, "centre", height=13)
            canvas.text(lower, left, right, 44, 14, "centre", height=13)


def _star(canvas: Canvas, x: int, y: int, frame: int) -> None:
    radius = _STAR_RADII[(frame + 2) % len(_STAR_RADII)]
    canvas.stamp(star(radius), x - radius, y - radius)


def _table(canvas: Canvas, rows: Rows, page: int) -> None:
    """The first column takes what the others, set to the right, leave."""
    names, *columns = zip(*rows, strict=True)

    def widths(size: int) -> list[int]:
        return [max(width_of(cell, size) for cell in column) for column in columns]

    roomy = max(width_of(name, 12) for name in names) + sum(widths(12)) + 6 * len(columns) <= RIGHT
    size = 12 if roomy else SMALL
    shown = rows[page * _ROWS_A_PAGE : (page + 1) * _ROWS_A_PAGE]
    pitch = 14 if len(rows) < _ROWS_A_PAGE else 12
    for index, (name, *cells) in enumerate(shown):
        baseline, right = pitch + 13 + index * pitch, RIGHT
        for cell, width in reversed(list(zip(cells, widths(size), strict=True))):
            canvas.text(cell, right - width, right, baseline, size, "right")
            right -= width + 6 if width else 0
        canvas.text(name, 0, right, baseline, size, height=pitch - 2)


def _choices(canvas: Canvas, choices: tuple[tuple[int, str, bool], ...]) -> None:
    """Down each column in turn. The number of the one in force is a bright tile."""
    columns = [choices[at : at + _ROWS_A_PAGE] for at in range(0, len(choices), _ROWS_A_PAGE)]
    for size in SMALL, SMALL - 1:
        widths = [10 + max(width_of(label, size) for _, label, _ in c) for c in columns]
        if (spare := RIGHT - sum(widths)) >= 2 * len(columns) - 2:
            break
    else:  # long names
        widths, spare = [RIGHT // len(columns) - 2] * len(columns), 2 * len(columns) - 2
    gap = min(16, spare // max(1, len(columns) - 1))
    left = (spare - gap * (len(columns) - 1)) // 2
    for column, width in zip(columns, widths, strict=True):
        for row, (number, label, current) in enumerate(column):
            baseline = 25 + 12 * row
            if current:
                canvas.stamp(badge(number), left, baseline - 10)
            else:
                canvas.text(str(number), left, left + 8, baseline, 12, "centre")
            canvas.text(label, left + 10, left + width, baseline, size, height=10)
        left += width + gap


def _lid_row(canvas: Canvas, scene: Scene) -> None:
    canvas.stamp(_lids(scene.lids), 0, 49)


@lru_cache(maxsize=32)
def _lids(looks: tuple[LidLook, ...]) -> Image.Image:
    row, count = Image.new("1", (RIGHT, 14)), len(looks)
    narrow = min(17, (RIGHT - 12 * max(0, count - 9)) // min(count, 9) - 1)
    widths = [narrow if number < 10 else 11 for number in range(1, count + 1)]
    x = (RIGHT - sum(widths) - count + 1) // 2
    for number, (look, width) in enumerate(zip(looks, widths, strict=True), 1):
        row.paste(lid(number, look, width), (x, 0))
        x += width + 1
    return row
