"""What a board is made of. Seen from above, in millimetres from its lower left corner."""

from dataclasses import dataclass

from hardware.make.dimensions import Point

POWER, GROUND, FIVE_VOLTS = "3V3", "GND", "5V"


@dataclass(frozen=True)
class Component:
    value: str
    symbol: str  # this and the footprint are in KiCad's own libraries
    footprint: str
    size: tuple[float, float, float]  # about the middle of its pads, with any plug or cell in it
    makers_number: str = ""  # with none, it is not a thing to fit
    lcsc: str = ""
    # Turned anticlockwise by this many degrees, JLCPCB's footprint lies as KiCad's does.
    jlcpcb_turn: int = 0


@dataclass(frozen=True)
class Part:
    reference: str
    component: Component
    at: Point  # the middle of its pads
    nets: dict[int, str]  # by pin; the other pins are left open
    turn: int = 0  # degrees anticlockwise, seen from above
    is_underneath: bool = False

    @property
    def extent(self) -> tuple[float, float, float]:
        wide, deep, high = self.component.size
        return (deep, wide, high) if self.turn % 180 else (wide, deep, high)


@dataclass(frozen=True)
class Legend:
    text: str
    at: Point
    is_underneath: bool = False


@dataclass(frozen=True)
class Board:
    name: str
    title: str
    outline: list[Point]
    blocks: dict[str, list[Part]]  # under their headings in the schematic
    legends: list[Legend]
    supplies: tuple[str, ...]  # nets whose power comes by a plug or a cell, which ERC cannot tell
    wide_nets: tuple[str, ...]
    grid_origin: Point  # tracks lie on a grid through this

    @property
    def parts(self) -> list[Part]:
        return [part for block in self.blocks.values() for part in block]


def ribbon(lids: int) -> dict[int, str]:
    """The net on each wire between the boards. Any strip fits the one header board."""
    wires = {1: POWER, 2: GROUND}
    for lid in range(1, lids + 1):
        wires |= {2 * lid + 1: f"LED{lid}", 2 * lid + 2: f"LID{lid}"}
    return wires
