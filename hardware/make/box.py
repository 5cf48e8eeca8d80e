"""The whole box, and the test piece."""

from collections.abc import Collection
from dataclasses import replace

from build123d import Align, Box, Cylinder, Plane, Pos, RegularPolygon, Sphere

from hardware.make import dimensions as dim
from hardware.make.dimensions import Dimensions
from hardware.make.lids import Model, add_lids
from hardware.make.plates import Bought, Plate, between, hole, join, level, polygon, window

ON_ITS_BASE = (Align.CENTER, Align.CENTER, Align.MIN)
KERFS = (0.05, 0.10, 0.15, 0.20, 0.25, 0.30, 0.35)
_PANEL_BOARD = (70.1, 48.1, 5.3)
_PIXELS_BEHIND_ITS_MIDDLE = 3.2


def box(d: Dimensions, shut: Collection[int] = ()) -> Model:
    model, t = Model(), d.thickness
    width, depth, front, height = d.width, d.depth, d.deck_front, d.deck_top + dim.RIM

    def wall(name: str, origin: tuple[float, float], inward: tuple[int, int], top: float) -> Plate:
        plane = Plane((*origin, 0), (-inward[1], inward[0], 0), (*inward, 0))
        length = width if inward[1] else depth
        # Marks face into the bay, or lie where the felt's edge is.
        x = {"left": depth - 40, "right": 40}.get(name, length / 2)
        return model.add(Plate(name, "walls", plane, (0, 0, length, top), t, mark_at=(x, t + 3)))

    base = model.add(Plate("base", "walls", level(0), (0, 0, width, depth), t, mark_at=(40, 40)))
    left, right = (
        wall("left", (0, 0), (1, 0), height),
        wall("right", (width, depth), (-1, 0), height),
    )
    near, back = (
        wall("front", (width, 0), (0, 1), dim.TRAY_WALL),
        wall("back", (0, depth), (0, -1), height),
    )
    slope = [
        (0, 0),
        (depth, 0),
        (depth, height),
        (front - 12, height),
        (20, dim.TRAY_WALL),
        (0, dim.TRAY_WALL),
    ]
    left.blank, right.blank = polygon(slope), polygon([(depth - y, z) for y, z in slope])
    divider = wall("divider", (width, front), (0, 1), d.deck_top)
    deck = Plate("deck", "deck", level(d.deck_top - t), (0, front, width, depth), t)
    skin = Plate(
        "skin", "deck", level(d.deck_top), (t, front, width - t, depth - t), dim.SKIN, "skin"
    )
    skin.mark_at = (width / 2, depth - t - 4)
    model.plates += [deck, skin]
    for tabbed, others in (
        (left, [base]), (right, [base]), (near, [base, left, right]), (back, [base, left, right]),
        (divider, [base, left, right, deck]), (deck, [left, right, back]),
    ):  # fmt: skip
        for slotted in others:
            model.tabs += join(tabbed, slotted)
    model.add(Plate("tray", "finish", level(t), (t, t, width - t, front), dim.FELT, "felt"))
    add_lids(model, d, deck, skin, shut)
    _add_console(model, d, deck, skin)
    _add_hatch(model, d, base)
    return model


def _add_console(model: Model, d: Dimensions, deck: Plate, skin: Plate) -> None:
    t, top, under = d.thickness, d.deck_top + dim.SKIN, d.deck_top - d.thickness
    for lid in range(1, d.lids + 1):
        x, y = d.lid_x(lid), d.deck_front + dim.LED_Y
        for sheet in deck, skin:
            sheet.cuts.append(hole(x, y, 5.1))
        led = Pos(x, y, under) * Cylinder(2.5, 6.1, align=ON_ITS_BASE) + Pos(
            x, y, under + 6.1
        ) * Sphere(2.5)
        model.bought.append(Bought(f"LED {lid}", "electronics", "led", led))
        skin.texts.append((str(lid), x + 8, y, 6))

    x, y = d.width - 48, d.deck_front + dim.CONSOLE_Y
    for sheet in deck, skin:
        sheet.cuts.append(hole(x, y, 30.2))
    button = Pos(x, y, under - 36) * Cylinder(18.5, 36, align=ON_ITS_BASE)  # its nut and its tags
    button += Pos(x, y, under) * Cylinder(15, top - under, align=ON_ITS_BASE)
    button += Pos(x, y, top) * Cylinder(16.6, 3.5, align=ON_ITS_BASE)
    button += Pos(x, y, top) * Cylinder(12.5, 7, align=ON_ITS_BASE)
    model.bought.append(Bought("button", "electronics", "button", button))
    skin.texts += [("SHUT", 52, y + 8, 17), ("THE BOX", 52, y - 9, 13)]

    # The pane is glued under the skin, so a spill has no way in. The panel is clamped below it.
    x, seen = d.width / 2, y + _PIXELS_BEHIND_ITS_MIDDLE
    skin.cuts.append(window(x, seen, 59, 32))
    deck.cuts.append(window(x, seen, 66.4, 39.4))
    pane = (x - 33, seen - 19.5, x + 33, seen + 19.5)
    model.add(Plate("pane", "deck", level(d.deck_top - dim.PANE), pane, dim.PANE, "acrylic"))
    model.plates[-1].mark_at = (x, seen - 17.7)
    wide, deep, thick = _PANEL_BOARD
    screws = [hole(x + side * 41, y, 2) for side in (-1, 1)]
    for layer in 1, 2:
        bounds = (x - 46, y - 30, x + 46, y + 30)
        frame = Plate(f"frame {layer}", "deck", level(under - layer * t), bounds, t, mark="frame")
        frame.cuts, frame.mark_at = [window(x, y, wide + 1, deep + 1), *screws], (x, y - 27.3)
        model.add(frame)
    strap = Plate("strap", "electronics", level(under - 3 * t), (x - 46, y - 6, x + 46, y + 6), t)
    strap.cuts += [hole(x + side * 41, y, 2.7) for side in (-1, 1)]
    model.add(strap)
    panel = Pos(x, y, under - thick / 2) * Box(wide, deep, thick)
    panel += Pos(x, y + 21.5, under - thick - 9) * Box(11, 3, 18)  # its plug
    model.bought.append(Bought("panel", "electronics", "chip", panel))


def _add_hatch(model: Model, d: Dimensions, base: Plate) -> None:
    """Flush in the base, on tamper-proof screws. The Pi comes out with it."""
    t, (wide, deep) = d.thickness, dim.HATCH
    x, y = d.width / 2, d.deck_front + dim.DECK_DEPTH / 2 + 4
    base.cuts.append(window(x, y, wide + 0.6, deep + 0.6))
    bounds = (x - wide / 2, y - deep / 2, x + wide / 2, y + deep / 2)
    hatch = model.add(Plate("hatch", "hatch", level(0), bounds, t, mark_at=(x + 50, y - 50)))
    for side in -1, 1:
        edge = x + side * wide / 2
        screws = [(edge - side * 6, y + along) for along in (-45, 45)]
        hatch.cuts += [hole(*screw, 3.3) for screw in screws]
        for layer, name in enumerate(("ledge", "nuts"), 1):
            bounds = (edge - 12, y - 55, edge + 12, y + 55)
            strip = Plate(f"{name} {side:+}", "walls", level(layer * t), bounds, t, mark=name)
            nut = RegularPolygon(5.6 / 2, 6, major_radius=False)
            strip.cuts += [hole(*at, 3.3) if layer == 1 else Pos(*at) * nut for at in screws]
            model.add(strip)

    # A Zero and a full-size Pi share the two holes beside the header, and the SD card's end.
    pi_x, pi_y = x - 92, y + 2
    holes = [(pi_x + 3.5 + dx, pi_y + 52.5 - dy) for dx in (0, 58) for dy in (0, 23, 49)]
    hatch.cuts += [hole(*at, 2.8) for at in holes]
    hatch.cuts += [window(pi_x + 15 + 8 * n, pi_y + 16, 2, 18) for n in range(5)]  # air, from below
    # The power lead leaves by a notch, tied down twice so that a tug cannot reach the socket.
    lead_x = pi_x + 32
    hatch.cuts.append(window(lead_x, y - deep / 2, 6, 14))
    hatch.cuts += [window(lead_x + dx, y - dy, 2, 4) for dx in (-4, 4) for dy in (42, 52)]
    corner = (Align.MIN,) * 3
    pi = Pos(pi_x - 3, pi_y, t + 5) * Box(90, 56, 28, align=corner)  # with its card and its leads
    pi += Pos(pi_x, pi_y - 35, t + 4) * Box(65, 35, 10, align=corner)  # and its power plug
    board = Pos(x - 2, y - 14, t + 5) * Box(97, 76, 22, align=corner)
    model.bought += [
        Bought("Pi", "hatch", "pcb", pi),
        Bought("stripboard", "hatch", "strip", board),
    ]


def trial(d: Dimensions) -> Model:
    """One working lid on a scrap of deck, and a gauge for the kerf."""
    d, model = replace(d, lids=1), Model()
    bounds = (0, d.sensor_y - 20, d.width, d.rod[0] + 28)
    deck = model.add(
        Plate("test deck", "deck", level(d.deck_top - d.thickness), bounds, d.thickness)
    )
    skin = model.add(Plate("test skin", "deck", level(d.deck_top), bounds, dim.SKIN, "skin"))
    add_lids(model, d, deck, skin, shut=())
    gauge = Plate("kerf", "deck", level(-20), (0, 0, 14 * len(KERFS), 30), d.thickness, exact=True)
    gauge.mark_at = (7 * len(KERFS), 4)
    for index, kerf in enumerate(KERFS):
        x, half = 7 + 14 * index, (d.thickness - kerf) / 2
        gauge.cuts.append(between(x - half, 16, x + half, 31))
        gauge.texts.append((f"{kerf:.2f}", x, 11, 4))
    model.add(gauge)
    return model
