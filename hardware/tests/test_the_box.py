"""What can be checked by computation, for every size of box and both thicknesses of sheet."""

import math
from dataclasses import replace
from itertools import combinations

import ezdxf
import pytest
from build123d import Cylinder, Face, Pos, Rot, Vector, extrude

from hardware.make import dimensions as dim
from hardware.make import sheets
from hardware.make.box import box, trial
from hardware.make.dimensions import Dimensions
from hardware.make.field import OPERATES_BY, RELEASES_BY, field_at
from hardware.make.lids import lid_frame, lid_parts
from hardware.make.plates import Plate, between

NOTHING = 1e-3  # cubic millimetres
GRAMS_A_CUBIC_MM = {"ply": 0.68e-3, "magnet": 7.5e-3}


@pytest.fixture(scope="module", params=[(n, t) for n in (9, 10, 12) for t in (3.0, 3.2)], ids=str)
def d(request):
    return Dimensions(*request.param)


@pytest.fixture(scope="module")
def model(d):
    return box(d, shut=range(1, 13, 2))


def shared_volume(a, b):
    common = a & b
    return sum(solid.volume for solid in common.solids()) if common else 0


def near(a, b, margin):
    return all(
        a_min < b_max + margin and b_min < a_max + margin
        for a_min, a_max, b_min, b_max in zip(a.min, a.max, b.min, b.max, strict=True)
    )


def overlaps(parts):
    boxed = [(part, part.solid.bounding_box()) for part in parts]
    return [
        (a.name, b.name)
        for (a, a_box), (b, b_box) in combinations(boxed, 2)
        if near(a_box, b_box, -1e-4) and shared_volume(a.solid, b.solid) > NOTHING
    ]


def whole_lid(d, lid, angle):
    first, *rest = (part.solid for part in lid_parts(d, lid, angle) if isinstance(part, Plate))
    return first + rest


def test_no_two_parts_overlap(d, model):
    assert overlaps(model.parts) == overlaps(trial(d).parts) == []


def test_the_check_for_overlaps_can_fail():
    parts = [*box(Dimensions()).parts, *lid_parts(Dimensions(), 1, Dimensions().shut + 2)]
    assert ("skin", "lid 1 face") in overlaps(parts)


def test_each_lid_swings_without_touching_another_part(d, model):
    """It is tried every 5 degrees or less, from half a degree inside each rest."""
    first, last = -dim.LEAN + 0.5, d.shut - 0.5
    upright = lid_frame(d, 1, 0).location.inverse() * whole_lid(d, 1, 0)
    boxed = [(part, part.solid.bounding_box()) for part in model.parts]
    for lid in range(1, d.lids + 1):
        for step in range(25):
            swung = lid_frame(d, lid, first + (last - first) * step / 24).location * upright
            reach = swung.bounding_box()
            for part, bounds in boxed:
                if not part.name.startswith(f"lid {lid} ") and near(reach, bounds, 0.05):
                    # The deck lies wholly under the skin, and is slow to measure against.
                    assert part.name == "deck" or swung.distance_to(part.solid) > 0.05, part.name


def test_each_rest_is_a_real_stop(d, model):
    solids = {part.name: part.solid for part in model.parts}
    assert whole_lid(d, 1, d.shut).distance_to(solids["skin"]) < 1e-3
    assert whole_lid(d, 1, -dim.LEAN).distance_to(solids["rail pad"]) < 1e-3
    assert dim.LEAN >= 20


def test_gravity_holds_a_lid_at_both_rests(d):
    def turning_forward(angle):
        return sum(
            part.solid.volume * GRAMS_A_CUBIC_MM[part.material] * (d.rod[0] - part.solid.center().Y)
            for part in lid_parts(d, 1, angle)
        )

    assert turning_forward(d.shut) > 100  # gram-millimetres
    assert turning_forward(-dim.LEAN) < -50
    assert turning_forward(-dim.LEAN + 15) < 0, "a nudge must not topple it"


def test_a_fingertip_gets_under_a_shut_lid_clear_of_its_led(d, model):
    tip = lid_frame(d, 1, d.shut).from_local_coords((0, dim.LID_BACK, -d.thickness / 2))
    assert tip.Z - d.deck_top - dim.SKIN >= 4.5
    finger = Pos(tip.X, tip.Y - 7, tip.Z + 3) * Rot(Y=90) * Cylinder(7, 14)
    [led] = (part.solid for part in model.bought if part.name == "LED 1")
    assert led.distance_to(finger) > 2


def test_every_tab_has_its_slot(d, model):
    def block(tab, longer):
        left, bottom, right, top = tab.bounds
        across = tab.on.plane.x_dir.dot(tab.into.plane.z_dir)
        dx, dy = (0, longer) if abs(across) > 0.5 else (longer, 0)
        face = between(left - dx, bottom - dy, right + dx, top + dy)
        return tab.on.plane.location * extrude(face, tab.on.thickness, dir=(0, 0, 1))

    for tab in model.tabs:
        own, names = block(tab, 0), (tab.on.name, tab.into.name)
        assert shared_volume(own, tab.on.solid) == pytest.approx(own.volume), names
        # Made a millimetre longer at each end, it meets the slot's ends and nothing more.
        ends = 2 * tab.on.thickness * tab.into.thickness
        assert shared_volume(block(tab, 1), tab.into.solid) == pytest.approx(ends, rel=1e-3), names
    joined = {plate.name for tab in model.tabs for plate in (tab.on, tab.into)}
    assert joined >= {
        "base",
        "left",
        "right",
        "front",
        "back",
        "divider",
        "deck",
        "rail",
        "spacer 1",
    }


def test_every_part_fits_the_sheet_with_closed_outlines_and_its_mark(d, model):
    nested = sheets.nest(model.plates, d)
    assert sorted(p.plate.name for sheet in nested.values() for p in sheet) == sorted(
        plate.name for plate in model.plates
    )
    for sheet in nested.values():
        boxes = [placed.outline.bounding_box() for placed in sheet]
        assert not any(near(a, b, 0.5) for a, b in combinations(boxes, 2))
        for placed, bounds in zip(sheet, boxes, strict=True):
            assert 0 < bounds.min.X < bounds.max.X < d.bed[0]
            assert 0 < bounds.min.Y < bounds.max.Y < d.bed[1]
            assert all(wire.is_closed for wire in (placed.outline, *placed.holes))
    for plate in model.plates:
        letters = [face.bounding_box().center() for face in plate.engraving()]
        assert letters, plate.name
        assert all(plate.face.is_inside(Vector(at.X, at.Y)) for at in letters), plate.name


def test_the_kerf_grows_outlines_and_shrinks_holes():
    d = Dimensions(kerf=0.2)
    [core] = (part for part in lid_parts(d, 1, 0) if part.name.endswith("core"))
    [[placed]] = sheets.nest([core], d).values()
    assert min(tuple(placed.outline.bounding_box().size)[:2]) == pytest.approx(dim.LID_WIDTH + 0.2)
    assert Face(placed.holes[0]).area == pytest.approx(math.pi * ((6.1 - 0.2) / 2) ** 2)


def test_a_bed_that_is_too_small_is_named():
    d = replace(Dimensions(), bed=(300, 200))
    with pytest.raises(ValueError, match="too big for the bed"):
        sheets.nest(box(d).plates, d)


def test_the_field_clears_the_worst_thresholds_twice_over(d):
    for lid in range(1, d.lids + 1):
        field = field_at(d, lid)
        assert field.shut >= 2 * OPERATES_BY
        assert field.open <= RELEASES_BY / 2
        assert field.shut_askew >= 1.5 * OPERATES_BY


def test_the_field_agrees_with_the_formula_for_a_disc():
    field = field_at(Dimensions(), 5)
    near_face, far_face = (z / math.hypot(z, 3) for z in (field.gap, field.gap + 3))
    assert field.shut == pytest.approx(1170 / 2 * (far_face - near_face), rel=0.06)


def test_the_dxf_files_are_in_millimetres_with_a_layer_for_each_job():
    paths = sorted(dim.HARDWARE.glob("generated/cut/*.dxf"))
    assert len(paths) >= 6
    for path in paths:
        drawing = ezdxf.readfile(path)
        layers = {entity.dxf.layer for entity in drawing.modelspace()}
        assert drawing.units == ezdxf.units.MM
        assert layers == {"bed", "cut", "engrave"}
