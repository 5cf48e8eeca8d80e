"""The row of lids, with its rod, spacers and rail. The box and the test piece both have one."""

from collections.abc import Collection
from dataclasses import dataclass, field

from build123d import Box, Cylinder, Location, Plane, Pos, RectangleRounded, Rot

from hardware.make import dimensions as dim
from hardware.make.dimensions import Dimensions
from hardware.make.plates import Bought, Plate, Tab, between, hole, join, polygon, slot_for, window


@dataclass
class Model:
    plates: list[Plate] = field(default_factory=list)
    bought: list[Bought] = field(default_factory=list)
    tabs: list[Tab] = field(default_factory=list)

    @property
    def parts(self) -> list[Plate | Bought]:
        return [*self.plates, *self.bought]

    def add(self, plate: Plate) -> Plate:
        self.plates.append(plate)
        return plate


def lid_frame(d: Dimensions, lid: float, angle: float) -> Plane:
    """On the rod: y along the lid, z out of its face, `angle` degrees forward of upright."""
    return Plane(Location((d.lid_x(lid), *d.rod)) * Rot(X=90 + angle))


def lid_parts(d: Dimensions, lid: int, angle: float) -> list[Plate | Bought]:
    frame, t, half = lid_frame(d, lid, angle), d.thickness, dim.LID_WIDTH / 2

    def ply(name: str, layer: float, start: float, end: float) -> Plate:
        bounds = (-half, start, half, end)
        plate = Plate(f"lid {lid} {name}", "lid", frame.offset(layer * t), bounds, t, mark=name)
        if end > 0:
            rounded = Pos(0, end - 10) * RectangleRounded(dim.LID_WIDTH, 20, 5)
            plate.blank = rounded + between(-half, start, half, end - 10)
        return plate

    face = ply("face", 0.5, -dim.LID_TAIL, dim.LID_FACE)
    face.mark_at = (0, -2)
    face.texts.append((str(lid), 0, 24, 26 if lid < 10 else 18))
    core = ply("core", -0.5, dim.CHANNEL / 2, dim.LID_CORE)
    core.cuts.append(hole(0, dim.MAGNET_AT, dim.MAGNET_DIAMETER + 0.1))
    tail = ply("tail", -0.5, -dim.LID_TAIL, -dim.CHANNEL / 2)
    back = ply("back", -1.5, -dim.LID_TAIL, dim.LID_BACK)
    disc = Pos(0, dim.MAGNET_AT) * Cylinder(dim.MAGNET_DIAMETER / 2, dim.MAGNET_HEIGHT)
    return [
        face,
        core,
        tail,
        back,
        Bought(f"lid {lid} magnet", "lid", "magnet", frame.location * disc),
    ]


def add_lids(model: Model, d: Dimensions, deck: Plate, skin: Plate, shut: Collection[int]) -> None:
    t, (rod_y, rod_z) = d.thickness, d.rod
    for lid in range(1, d.lids + 1):
        for part in lid_parts(d, lid, d.shut if lid in shut else -dim.LEAN):
            model.add(part) if isinstance(part, Plate) else model.bought.append(part)
        x = d.lid_x(lid)
        # The sensor lies against the skin, and its legs bend down through the rest of the pocket.
        deck.cuts.append(window(x, d.sensor_y + 2.2, dim.SENSOR[0] + 0.6, dim.SENSOR[1] + 5))
        sensor = Pos(x, d.sensor_y, d.deck_top - dim.SENSOR[2] / 2) * Box(*dim.SENSOR)
        model.bought.append(Bought(f"sensor {lid}", "electronics", "chip", sensor))
    rod = Pos(d.width / 2, rod_y, rod_z) * Rot(Y=90) * Cylinder(dim.ROD / 2, rod_length(d))
    model.bought.append(Bought("rod", "row", "brass", rod))

    half, leaning = (d.lids * d.pitch + t) / 2, lid_frame(d, (d.lids + 1) / 2, -dim.LEAN)
    behind = -1.5 * t - dim.FELT
    rail = model.add(Plate("rail", "row", leaning.offset(behind - t), (-half, 18, half, 38), t))
    pad = (-half + t, 18, half - t, 38)
    model.add(Plate("rail pad", "row", leaning.offset(behind), pad, dim.FELT, "felt"))
    for index in range(d.lids + 1):
        at_an_end = index in (0, d.lids)
        spacer = model.add(_spacer(d, index, at_an_end))
        for sheet, top in (skin, 0.0), (deck, -dim.SKIN):
            bounds = (-5, top - sheet.thickness, 17 if at_an_end else 5, top)
            model.tabs.append(slot_for(spacer, sheet, bounds))
        if at_an_end:
            model.tabs += join(rail, spacer)


def rod_length(d: Dimensions) -> float:
    """It floats between the side walls, which keep it in."""
    return int(d.width - 2 * d.thickness - 1)


def _spacer(d: Dimensions, index: int, cheek: bool) -> Plate:
    """It carries the rod and keeps two lids apart. The cheeks, at the ends, hold the rail too."""
    t, height = d.thickness, d.rod_height
    origin = (d.lid_x(index + 0.5) - t / 2, d.rod[0], d.deck_top + dim.SKIN)
    blank = hole(0, height, 14) + between(-7, 0, 7, height)
    blank += between(-5, -dim.SKIN - t, 17 if cheek else 5, 0)
    if cheek:
        blank += polygon(
            [(-6.4, 0), (25, 0), (25, height + 34), (12, height + 34), (-6.4, height + 2.8)]
        )
    name = f"{'cheek' if cheek else 'spacer'} {index}"
    plate = Plate(
        name, "row", Plane(origin, (0, 1, 0), (1, 0, 0)), (-7, 0, 7, height), t, blank=blank
    )
    plate.mark, plate.mark_at = "cheek" if cheek else "sp", (6 if cheek else 0, -1.8)
    plate.cuts.append(hole(0, height, dim.ROD + 0.1))
    return plate
