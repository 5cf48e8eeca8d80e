"""KiCad's own verdict on the boards as they are committed, and what their netlists say."""

import csv
import math
import re
import shutil
import zipfile
from functools import cache, partial

import pytest

from hardware.boards import exports, kicad
from hardware.boards.__main__ import BOARDS, OUT
from hardware.boards.strip import corner_in_the_box
from hardware.make import dimensions as dim
from hardware.make.dimensions import Dimensions
from hardware.tests import jlcpcb_footprints
from shutbox_firmware.settings.sections import Pins

each_board = pytest.mark.parametrize("name", BOARDS)
sizes = pytest.mark.parametrize("lids", dim.SIZES)


@pytest.fixture(scope="module")
def stem_of(tmp_path_factory):
    """In a copy, since KiCad leaves files beside a board."""
    copy = shutil.copytree(OUT, tmp_path_factory.mktemp("boards"), dirs_exist_ok=True)
    return lambda name: copy / name / name


@pytest.fixture(scope="module")
def netlist(stem_of):
    return cache(lambda name: Netlist(kicad.pins_in(stem_of(name))))


class Netlist:
    """It goes by the names that KiCad's symbols give their pins, and not by our names for nets."""

    def __init__(self, pins):
        self.pins = pins

    def part(self, reference):
        """Each pin's net, by the pin's number and by its name."""
        own = [pin for pin in self.pins if pin.reference == reference]
        return {int(pin.number): pin.net for pin in own} | {pin.name: pin.net for pin in own}

    def gpio(self, number):
        [net] = (pin.net for pin in self.pins if re.search(rf"GPIO{number:02}\b", pin.name))
        return net

    def joins(self, value, *nets):
        """How many parts of that value join just those nets."""
        references = {pin.reference for pin in self.pins if pin.value == value}
        return sum(set(self.part(each).values()) == set(nets) for each in references)


@each_board
def test_erc_and_drc_pass_and_the_board_is_as_its_schematic(stem_of, name):
    assert kicad.faults_of_the_schematic(stem_of(name)) == ""
    assert kicad.faults_of_the_board(stem_of(name)) == ""


@each_board
def test_the_whole_schematic_is_on_its_page(stem_of, name):
    text = stem_of(name).with_suffix(".kicad_sch").read_text(encoding="utf-8")
    [(wide, long)] = re.findall(r'\(paper "User" (\d+) (\d+)', text)
    labels = re.findall(r"\(global_label .*?\(at (\S+) (\S+)", text)
    assert len(labels) > 100
    assert all(float(x) < int(wide) - 15 and float(y) < int(long) - 45 for x, y in labels)


def spoilt(tmp_path, suffix, old, new):
    stem = shutil.copytree(OUT / "header", tmp_path / "header") / "header"
    text = stem.with_suffix(suffix).read_text(encoding="utf-8")
    assert old in text
    stem.with_suffix(suffix).write_text(text.replace(old, new, 1), encoding="utf-8")
    return stem


def test_a_planted_short_is_found(tmp_path):
    across_the_header = (
        '(segment (start 28 68.77) (end 60 68.77) (width 0.2) (layer "F.Cu") (net 1))'
    )
    stem = spoilt(tmp_path, ".kicad_pcb", "\t(segment", f"{across_the_header}\n\t(segment")
    assert "tracks_crossing" in kicad.faults_of_the_board(stem)


def test_a_schematic_that_is_wrong_or_not_the_boards_is_found(tmp_path):
    stem = spoilt(tmp_path, ".kicad_sch", '(global_label "5V"', '(global_label "3V3"')
    assert "error" in kicad.faults_of_the_schematic(stem)
    assert "net_conflict" in kicad.faults_of_the_board(stem)


@sizes
def test_each_switch_and_led_is_on_the_firmwares_pin(netlist, lids):
    header, strip = netlist("header"), netlist(f"strip-{lids}")
    pins, pi = Pins.for_box(lids, wiring="boards"), header.part("J1")
    # The ribbon joins each pin to the one of the same number.
    at_the_header = {strip.part("J1")[wire]: header.part("J2")[wire] for wire in range(1, 27)}
    outputs = [header.part(chip)[f"Q{letter}"] for chip in ("U1", "U2") for letter in "ABCDEFGH"]
    for lid in range(1, lids + 1):
        switch, led = strip.part(f"U{lid}"), strip.part(f"D{lid}")
        power, out, ground = switch[1], switch[2], switch[3]  # as TI's datasheet numbers them
        assert (switch["VCC"], switch["OUT"], switch["GND"]) == (power, out, ground)
        assert (at_the_header[power], at_the_header[ground]) == (pi["3V3"], pi["GND"])
        assert at_the_header[out] == header.gpio(pins.lids[lid - 1])
        assert strip.joins("10k", power, out) == 1
        [driven] = (net for net, far in at_the_header.items() if far == outputs[lid - 1])
        assert (strip.joins("330", driven, led["A"]), led["K"]) == (1, ground)
    assert strip.joins("100nF", power, ground) == lids


def test_the_rest_of_the_header_board_is_as_the_firmware_drives_it(netlist):
    board, pins = netlist("header"), Pins.for_box(9, wiring="boards")
    power, five_volts, ground = (board.part("J1")[name] for name in ("3V3", "5V", "GND"))
    data, clock, latch, enable = map(board.gpio, pins.shift_register)
    shared = {"SRCLK": clock, "RCLK": latch, "~{OE}": enable, "~{SRCLR}": power}
    shared |= {"VCC": power, "GND": ground}
    assert board.part("U1").items() >= (shared | {"SER": data}).items()
    assert board.part("U2").items() >= (shared | {"SER": board.part("U1")["QH'"]}).items()
    assert board.joins("10k", power, enable) == 1

    assert board.joins("JST XH 2", board.gpio(pins.button), ground) == 1
    assert board.joins("1k", board.gpio(pins.buzzer), board.part("BZ1")[1]) == 1
    assert board.part("BZ1")[2] == ground

    sda, scl, cell = board.gpio(2), board.gpio(3), board.part("BT1")
    assert [board.part("J4")[n] for n in (1, 2, 3, 4)] == [ground, power, sda, scl]  # as Qwiic
    wanted = {"SDA": sda, "SCL": scl, "VCC": power, "VBAT": cell["+"], "GND": cell["-"]}
    assert board.part("U3").items() >= wanted.items()
    assert board.joins("100nF", cell["+"], ground) == 1

    amplifier = board.part("U4")
    wanted = {"BCLK": board.gpio(18), "LRCLK": board.gpio(19), "DIN": board.gpio(21)}
    assert amplifier.items() >= (wanted | {"VDD": five_volts, "GND": ground}).items()
    assert board.joins("10k", power, amplifier["~{SD_MODE}"]) == 1
    assert board.joins("JST PH 2", amplifier["OUTP"], amplifier["OUTN"]) == 1
    assert board.joins("10uF", five_volts, ground) == board.joins("100nF", five_volts, ground) == 1


def pads_of(stem):
    """Each pad's place, from the file that a board house tests the copper by."""
    file = stem.with_suffix(".d356")
    kicad.run("pcb", "export", "ipcd356", "--output", file, stem.with_suffix(".kicad_pcb"))
    found = re.findall(
        r"^3[12]7.{17}(\w+) *-(\d+) .*?X([+-]\d{6})Y([+-]\d{6})", file.read_text(), re.M
    )
    return {(part, int(n)): (int(x) * 0.00254, int(y) * 0.00254) for part, n, x, y in found}


def test_the_socket_is_over_the_pis_pins_and_not_their_mirror_image(stem_of):
    """Seen from above, pin 1 is the inner one at the SD card's end."""
    pads = pads_of(stem_of("header"))
    for pin in range(1, 41):
        wanted = 8.37 + (pin - 1) // 2 * 2.54, 51.23 if pin % 2 else 53.77
        assert pads["J1", pin] == pytest.approx(wanted, abs=0.01)


@sizes
def test_the_strips_copper_lies_under_the_lids(stem_of, lids):
    d, pads = Dimensions(lids), pads_of(stem_of(f"strip-{lids}"))
    left, front = corner_in_the_box(d)
    for lid in range(1, lids + 1):
        for part, y in (f"U{lid}", dim.SENSOR_Y), (f"D{lid}", dim.LED_Y):
            xs, ys = zip(*(at for pad, at in pads.items() if pad[0] == part), strict=True)
            middle = left + (min(xs) + max(xs)) / 2, front + (min(ys) + max(ys)) / 2
            assert middle == pytest.approx((d.lid_x(lid), y), abs=0.01)


@each_board
def test_the_committed_files_are_of_the_design_as_it_stands(stem_of, netlist, name):
    board, stem, stale = BOARDS[name], stem_of(name), "run 'make boards'"
    pads = pads_of(stem)
    for part in board.parts:
        assert netlist(name).part(part.reference).items() >= part.nets.items(), stale
        wide, deep, _ = part.extent
        for x, y in (at for pad, at in pads.items() if pad[0] == part.reference):
            assert abs(x - part.at[0]) < wide / 2, stale
            assert abs(y - part.at[1]) < deep / 2, stale
    assert (stem.parent / "parts.csv").read_text() == exports.parts_to_fit(board), stale
    assert (stem.parent / "placement.csv").read_text() == exports.placement(board), stale
    with zipfile.ZipFile(stem.parent / "gerbers.zip") as archive:
        shipped = {file: archive.read(file).decode() for file in archive.namelist()}
    assert shipped == exports.gerbers(stem), stale
    assert len(shipped) == 10


def rows_of(file):
    return list(csv.DictReader(file.read_text().splitlines()))


def as_jlcpcb_places(pad, row):
    """It turns a part anticlockwise as seen from the part's own side of the board."""
    turned = complex(*pad) * 1j ** (int(row["Rotation"]) / 90)
    across = {"Top": turned.real, "Bottom": -turned.real}[row["Layer"]]
    x, y = (float(row[column].removesuffix("mm")) for column in ("Mid X", "Mid Y"))
    return x + across, y + turned.imag


def middle_of(points):
    return [(min(each) + max(each)) / 2 for each in zip(*points, strict=True)]


def misplaced(stem, netlist, placement):
    """The parts whose pins miss their pads, when JLCPCB's footprints are laid over the copper."""
    numbers = {
        reference: row["LCSC Part #"] or row["MPN"]
        for row in rows_of(stem.parent / "parts.csv")
        for reference in row["Designator"].split(",")
    }
    assert sorted(row["Designator"] for row in placement) == sorted(numbers)
    pads, wrong = pads_of(stem), set()
    for row in placement:
        reference = row["Designator"]
        if (number := numbers[reference]) in jlcpcb_footprints.UNKNOWN:
            continue
        ours = {n: at for (part, n), at in pads.items() if part == reference}
        ours |= {p.name: ours[int(p.number)] for p in netlist.pins if p.reference == reference}
        theirs = jlcpcb_footprints.PADS[number]
        landed = [as_jlcpcb_places(pad, row) for pad in theirs.values()]
        if number in jlcpcb_footprints.ANY_PAD_WILL_DO:
            wanted = [min(ours.values(), key=partial(math.dist, at)) for at in landed]
        else:
            wanted = [ours[pin] for pin in theirs]
        # The two libraries' pads differ in length, so one pad may be further out than the part is.
        worst_pad = max(map(math.dist, landed, wanted))
        if worst_pad > 0.3 or math.dist(middle_of(landed), middle_of(wanted)) > 0.1:
            wrong.add(reference)
    return wrong


@each_board
def test_each_pin_of_jlcpcbs_footprints_lands_on_its_own_pad(stem_of, netlist, name):
    placement = rows_of(OUT / name / "placement.csv")
    assert misplaced(stem_of(name), netlist(name), placement) == set()


@pytest.mark.parametrize(
    ("name", "reference", "column", "value"),
    [
        ("header", "U4", "Rotation", "270"),  # KiCad's angle puts its ground pin on 5 V.
        ("header", "U4", "Mid X", "9.078mm"),
        ("header", "BT1", "Rotation", "0"),
        ("header", "J1", "Rotation", "270"),
        ("strip-9", "J1", "Rotation", "0"),
        ("strip-9", "D1", "Rotation", "180"),
    ],
)
def test_a_part_that_is_turned_or_moved_is_found(stem_of, netlist, name, reference, column, value):
    placement = [
        row | {column: value} if row["Designator"] == reference else row
        for row in rows_of(OUT / name / "placement.csv")
    ]
    assert misplaced(stem_of(name), netlist(name), placement) == {reference}


@each_board
def test_the_placement_file_has_each_part_on_kicads_side(stem_of, name):
    stem = stem_of(name)
    file, pcb = stem.with_suffix(".pos"), stem.with_suffix(".kicad_pcb")
    kicad.run("pcb", "export", "pos", "--format", "csv", "--output", file, pcb)
    ours = rows_of(OUT / name / "placement.csv")
    sides = {row["Ref"]: row["Side"] for row in rows_of(file)}
    assert {row["Designator"]: row["Layer"].lower() for row in ours} == sides
