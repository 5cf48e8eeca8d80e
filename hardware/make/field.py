"""The field at each Hall switch, by magpylib, from where the model puts the magnets."""

from dataclasses import dataclass

import magpylib
import numpy
from scipy.spatial.transform import Rotation

from hardware.make import dimensions as dim
from hardware.make.dimensions import Dimensions
from hardware.make.lids import lid_frame

# The DRV5032AJ's worst cases, in millitesla, and the range of remanence of grade N35, in tesla.
OPERATES_BY, RELEASES_BY = 9.5, 3.0
WEAKEST, STRONGEST = 1.17, 1.22


@dataclass(frozen=True)
class Field:
    gap: float  # from a shut lid's magnet to the far side of the sensor's body
    shut: float
    shut_askew: float  # 1 mm off in each of three directions
    open: float


def _each_magnet(d: Dimensions, angle: float, at: tuple[float, float, float]) -> list[float]:
    """The vertical field, in millitesla for each tesla of remanence, of each lid at that angle."""
    fields = []
    for lid in range(1, d.lids + 1):
        centre = lid_frame(d, lid, angle).from_local_coords((0, dim.MAGNET_AT))
        magnet = magpylib.magnet.Cylinder(
            polarization=(0, 0, 1),
            dimension=(dim.MAGNET_DIAMETER / 1000, dim.MAGNET_HEIGHT / 1000),
            position=numpy.array(tuple(centre)) / 1000,
            orientation=Rotation.from_euler("x", 90 + angle, degrees=True),
        )
        fields.append(abs(1000 * float(magnet.getB(numpy.array(at) / 1000)[2])))
    return fields


def _own_and_others(d: Dimensions, lid: int, at: tuple[float, float, float]) -> tuple[float, ...]:
    """Its own magnet shut and open, and the most that the rest can add, whichever way up."""
    shut, opened = _each_magnet(d, d.shut, at), _each_magnet(d, -dim.LEAN, at)
    others = sum(max(pair) for n, pair in enumerate(zip(shut, opened, strict=True), 1) if n != lid)
    return shut[lid - 1], opened[lid - 1], others


def field_at(d: Dimensions, lid: int) -> Field:
    """The element is somewhere in the body, so each figure takes the side that is worse for it."""
    x, y, top = d.lid_x(lid), d.sensor_y, d.deck_top
    bottom = top - dim.SENSOR[2]
    shut, _, others = _own_and_others(d, lid, (x, y, bottom))
    askew = min(
        own * WEAKEST - rest * STRONGEST
        for dy in (-1, 1)
        for own, _, rest in [_own_and_others(d, lid, (x + 1, y + dy, bottom - 1))]
    )
    opened = max(sum(_own_and_others(d, lid, (x, y, z))[1:]) for z in (top, bottom))
    face = lid_frame(d, lid, d.shut).from_local_coords((0, dim.MAGNET_AT, dim.MAGNET_HEIGHT / 2))
    return Field(face.Z - bottom, shut * WEAKEST - others * STRONGEST, askew, opened * STRONGEST)
