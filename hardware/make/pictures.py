"""Scenes for POV-Ray: the box whole, exploded, and at each step of the guide."""

from collections.abc import Callable, Iterable

from build123d import Pos, Vector

from hardware.make.box import box, trial
from hardware.make.dimensions import Dimensions
from hardware.make.lids import lid_parts
from hardware.make.plates import Bought, Plate, Shape

Part = Plate | Bought
_COLOURS = {
    "ply": "0.86, 0.68, 0.43", "edge": "0.36, 0.2, 0.09", "skin": "0.62, 0.36, 0.17",
    "felt": "0.05, 0.33, 0.17", "acrylic": "0.02, 0.04, 0.07", "brass": "0.85, 0.65, 0.15",
    "magnet": "0.7, 0.72, 0.78", "chip": "0.06, 0.06, 0.08", "led": "1, 0.55, 0.02",
    "button": "0.8, 0.06, 0.04", "pcb": "0.1, 0.5, 0.2", "strip": "0.75, 0.35, 0.12",
    "ink": "0.1, 0.05, 0.02",
}  # fmt: skip
_APART = {
    "left": (-45, 0, 0), "right": (45, 0, 0), "front": (0, -45, 0), "back": (0, 45, 0),
    "base": (0, 0, -40), "tray": (0, 0, -15), "divider": (0, 0, 0), "deck": (0, 0, 110),
    "pane": (0, 0, 135), "skin": (0, 0, 165), "frame": (0, 0, 85), "panel": (0, 0, 65),
    "strap": (0, 0, 50), "LED": (0, 0, 130), "sensor": (0, 0, 130), "button": (0, 0, 215),
    "hatch": (0, 0, -40), "Pi": (0, 0, -10), "stripboard": (0, 0, -10), "ledge": (0, 0, -30),
    "nuts": (0, 0, -20),
}  # fmt: skip


def _mesh(faces: Iterable[Shape], colour: str, shift: Vector) -> str:
    triangles = []
    for face in faces:
        corners, indices = face.tessellate(0.1, 0.3)
        points = [
            f"<{p.X:.2f},{p.Z:.2f},{p.Y:.2f}>" for p in (corner + shift for corner in corners)
        ]
        triangles += [f"triangle{{{','.join(points[i] for i in three)}}}" for three in indices]
    paint = f"pigment{{srgb <{_COLOURS[colour]}>}} finish{{ambient 0.22 diffuse 0.7}}"
    return f"mesh{{{' '.join(sorted(triangles))} {paint}}}\n" if triangles else ""


def _part(part: Part, shift: Vector) -> str:
    faces = part.solid.faces()
    if isinstance(part, Bought) or part.material in ("felt", "acrylic"):
        return _mesh(faces, part.material, shift)
    flat = [face for face in faces if abs(face.normal_at().dot(part.plane.z_dir)) > 0.99]
    ink = [
        part.plane.location * Pos(Z=part.thickness + 0.05) * f for f in part.engraving(marked=False)
    ]
    burnt = [face for face in faces if face not in flat]
    return (
        _mesh(flat, part.material, shift) + _mesh(burnt, "edge", shift) + _mesh(ink, "ink", shift)
    )


def scene(
    parts: list[Part],
    towards: tuple[float, float, float],
    shift: Callable[[Part], Vector] = lambda _: Vector(),
) -> str:
    """Seen from the direction `towards`, and framed to fit."""
    boxes = [(part.solid.bounding_box(), shift(part)) for part in parts]
    low = Vector(*(min(tuple(b.min + by)[axis] for b, by in boxes) for axis in range(3)))
    high = Vector(*(max(tuple(b.max + by)[axis] for b, by in boxes) for axis in range(3)))
    middle, reach = (low + high) / 2, (high - low).length
    eye = middle + Vector(towards).normalized() * reach * 2.5

    def at(point: Vector) -> str:
        return f"<{point.X:.0f},{point.Z:.0f},{point.Y:.0f}>"

    lamp = middle + Vector(-1.5, -2, 4 if towards[2] > 0 else -4) * reach
    return (
        "#version 3.7; global_settings{assumed_gamma 1} background{srgb <0.97,0.96,0.94>}\n"
        f"camera{{location {at(eye)} right x*4/3 angle 28 look_at {at(middle)}}}\n"
        f"light_source{{{at(lamp)} rgb 0.8}} light_source{{{at(eye)} rgb 0.55 shadowless}}\n"
    ) + "".join(_part(part, shift(part)) for part in parts)


def scenes(d: Dimensions) -> dict[str, str]:
    parts, front = box(d, shut=(2, 5, 6)).parts, (0.45, -1, 0.85)

    def of(*steps: str) -> list[Part]:
        return [part for part in parts if part.step in steps]

    def apart(part: Part) -> Vector:
        return Vector(_APART.get(part.name.split()[0], (0, 0, 215)))

    def peeled(part: Part) -> Vector:
        layers = {"back": 0, "core": 16, "tail": 16, "magnet": 27, "face": 44}
        return Vector(0, 0, layers[part.name.split()[-1]])

    top = of("deck", "row", "lid")
    return {
        "assembled": scene(parts, front),
        "exploded": scene(parts, (0.6, -1, 0.55), apart),
        "test-piece": scene([part for part in trial(d).parts if part.name != "kerf"], (1, -1, 0.7)),
        "step-lid": scene(lid_parts(d, 7, -90), (1, -0.8, 0.55), peeled),
        "step-deck": scene(of("deck"), (0.3, -1, 0.6), apart),
        "step-row": scene(top, front),
        "step-electronics": scene([*top, *of("electronics")], (0.3, -0.7, -1)),
        "step-walls": scene(of("walls"), front, lambda part: apart(part) * 0.6),
        "step-hatch": scene(
            [*of("hatch")], front, lambda p: Vector(0, 0, 70 * (p.name != "hatch"))
        ),
    }
