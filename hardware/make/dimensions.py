"""Every dimension, from hardware/parameters.toml. X runs to the right, Y to the back and Z up."""

import math
import tomllib
from dataclasses import dataclass, fields
from pathlib import Path

HARDWARE = Path(__file__).parents[1]

SKIN, FELT, PANE = 0.8, 1.0, 2.0  # the thicknesses of the other sheets
ROD = 2.5
MAGNET_DIAMETER, MAGNET_HEIGHT = 6.0, 3.0
SENSOR = (4.0, 3.15, 1.52)  # a flat TO-92

# A lid, measured from its rod. Each ply is longer than the one below, to let a fingertip under.
LID_WIDTH, LID_PLAY = 25.0, 1.0
LID_FACE, LID_CORE, LID_BACK, LID_TAIL = 42.0, 46.0, 50.0, 5.5
CHANNEL = ROD + 0.3
MAGNET_AT = 36.5
LEAN = 22.0  # degrees past upright

# The deck, measured from its front edge.
CONSOLE_Y, LED_Y, ROD_Y, DECK_DEPTH = 37.0, 76.0, 146.0, 176.0
TRAY_DEPTH, BAY_HEIGHT, RIM, SIDE_ROOM = 100.0, 52.0, 14.0, 8.0
TRAY_WALL = 38.0
HATCH = (220.0, 130.0)


@dataclass(frozen=True)
class Dimensions:
    lids: int = 9
    thickness: float = 3.0
    kerf: float = 0.15
    bed: tuple[float, float] = (600, 300)

    @property
    def pitch(self) -> float:
        return LID_WIDTH + LID_PLAY + self.thickness

    @property
    def width(self) -> float:
        return self.lids * self.pitch + 3 * self.thickness + 2 * SIDE_ROOM

    @property
    def deck_front(self) -> float:
        return self.thickness + TRAY_DEPTH

    @property
    def depth(self) -> float:
        return self.deck_front + DECK_DEPTH + self.thickness

    @property
    def deck_top(self) -> float:
        """Under the skin."""
        return 2 * self.thickness + BAY_HEIGHT

    @property
    def rod_height(self) -> float:
        """Above the skin: just enough for a lid's tail to swing under."""
        return math.hypot(LID_TAIL, 1.5 * self.thickness) + 1

    @property
    def rod(self) -> tuple[float, float]:
        return self.deck_front + ROD_Y, self.deck_top + SKIN + self.rod_height

    @property
    def shut(self) -> float:
        """Degrees forward of upright at which a lid's face meets the deck."""
        half = 1.5 * self.thickness
        reach = math.hypot(LID_FACE, half)
        return 90 + math.degrees(math.asin(self.rod_height / reach) - math.atan2(half, LID_FACE))

    @property
    def sensor_y(self) -> float:
        return self.rod[0] - MAGNET_AT * math.sin(math.radians(self.shut))

    def lid_x(self, lid: float) -> float:
        return self.width / 2 + (lid - (self.lids + 1) / 2) * self.pitch


def load(path: Path = HARDWARE / "parameters.toml") -> Dimensions:
    given = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    if unknown := given.keys() - {field.name for field in fields(Dimensions)}:
        raise ValueError(f"there is no parameter {min(unknown)!r}")
    bed = given.pop("bed", list(Dimensions.bed))
    if not isinstance(bed, list) or len(bed) != 2:
        raise ValueError("bed must be two lengths, such as [600, 300]")
    for key, value in *given.items(), *(("bed", side) for side in bed):
        if type(value) not in (int, float):
            raise ValueError(f"{key} must be a number, not {value!r}")
    chosen = Dimensions(**given, bed=(max(bed), min(bed)))
    if type(chosen.lids) is not int or chosen.lids not in (9, 10, 12):
        raise ValueError("lids must be 9, 10 or 12")
    if not MAGNET_HEIGHT <= chosen.thickness <= 3.4:
        raise ValueError("thickness must be from 3.0, to hold a magnet, to 3.4")
    if not 0 <= chosen.kerf <= 0.5:
        raise ValueError("kerf must be from 0 to 0.5")
    return chosen
