"""Lays the plates out on sheets, and writes them for the laser."""

from dataclasses import dataclass
from pathlib import Path

import ezdxf
from build123d import ColorIndex, ExportDXF, ExportSVG, Face, Kind, Pos, Rot, Wire

from hardware.make.dimensions import Dimensions
from hardware.make.plates import Plate, between, in_order

MARGIN, GAP = 5.0, 2.0


@dataclass(frozen=True)
class Placed:
    plate: Plate
    outline: Wire
    holes: list[Wire]
    engraving: list[Face]


def _grown(wire: Wire, by: float) -> Wire:
    """A wire that encloses more, or with a negative amount less."""
    if not by:
        return wire
    moved = wire.offset_2d(by, Kind.INTERSECTION)
    return moved if isinstance(moved, Wire) else Wire(moved.edges())


def nest(plates: list[Plate], d: Dimensions) -> dict[str, list[Placed]]:
    """Largest first, each in the tightest space that is left. The keys are like "ply-1"."""
    sheets: dict[str, list[Placed]] = {}
    spaces: list[tuple[str, float, float, float, float]] = []  # sheet, x, y, width, height
    boxes = {plate: plate.face.bounding_box() for plate in plates}
    for plate in sorted(plates, key=lambda p: (-round(boxes[p].size.X * boxes[p].size.Y), p.name)):
        size = boxes[plate].size
        turns = {0: (size.X + GAP, size.Y + GAP), 90: (size.Y + GAP, size.X + GAP)}
        for _ in range(2):
            fits = [
                (round(space[3] * space[4]), round(space[4] - high, 3), turn, space)
                for space in spaces
                for turn, (wide, high) in turns.items()
                if space[0].startswith(plate.material) and wide <= space[3] and high <= space[4]
            ]
            if fits:
                break
            name = f"{plate.material}-{1 + sum(key.startswith(plate.material) for key in sheets)}"
            sheets[name] = []
            spaces.append(
                (name, MARGIN, MARGIN, d.bed[0] - 2 * MARGIN + GAP, d.bed[1] - 2 * MARGIN + GAP)
            )
        else:
            raise ValueError(
                f"the {plate.name} is {size.X:.0f} x {size.Y:.0f} mm, too big for the bed"
            )
        *_, turn, space = min(fits)
        (name, x, y, width, height), (wide, high) = space, turns[turn]
        spaces.remove(space)
        across = width - wide < height - high
        spaces.append((name, x + wide, y, width - wide, high if across else height))
        spaces.append((name, x, y + high, width if across else wide, height - high))
        corner = (Rot(Z=turn) * plate.face).bounding_box().min
        to = Pos(x - corner.X, y - corner.Y) * Rot(Z=turn)
        allowance = 0 if plate.exact else d.kerf / 2
        sheets[name].append(
            Placed(
                plate,
                to * _grown(plate.face.outer_wire(), allowance),
                [to * _grown(wire, -allowance) for wire in in_order(plate.face.inner_wires())],
                [to * face for face in plate.engraving()],
            )
        )
    return sheets


def write(sheet: list[Placed], d: Dimensions, stem: Path) -> None:
    """Red is cut, black is engraved, and the green frame is the bed."""
    ezdxf.options.write_fixed_meta_data_for_testing = True  # type: ignore[attr-defined]
    svg, dxf = ExportSVG(precision=3, fit_to_stroke=False), ExportDXF()
    svg.add_layer("bed", line_color="green", line_weight=0.1)
    svg.add_layer("engrave", fill_color="black", line_color=None)
    svg.add_layer("cut", line_color="red", line_weight=0.2)
    for layer, colour in (
        ("bed", ColorIndex.GREEN),
        ("engrave", ColorIndex.BLACK),
        ("cut", ColorIndex.RED),
    ):
        dxf.add_layer(layer, color=colour)
    for exporter in svg, dxf:
        exporter.add_shape(between(0, 0, *d.bed).outer_wire(), "bed")
        for placed in sheet:
            exporter.add_shape(placed.engraving, "engrave")
            exporter.add_shape(
                [*placed.holes, placed.outline], "cut"
            )  # holes first, while it is held
    svg.write(stem.with_suffix(".svg"))
    dxf.write(stem.with_suffix(".dxf"))
