"""What a board house takes, and the pictures to check its work against."""

import re
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path

from PIL import Image

from hardware.boards import kicad
from hardware.boards.design import Board, Component, Part
from hardware.make.tables import as_csv

_LAYERS = "F.Cu,B.Cu,F.Paste,F.Mask,B.Mask,F.SilkS,B.SilkS,Edge.Cuts"
_DATED_LINE = re.compile(
    r"^.*(CreationDate|GenerationSoftware|Created by KiCad|DRILL file).*\n", re.MULTILINE
)
_PIXELS_ACROSS = 2400
# KiCad's library for Python cannot set a board's colour, so a copy of its file is given one.
_BLACK = '(stackup (layer "F.Mask" (color "Black")) (layer "B.Mask" (color "Black")))'


def gerbers(stem: Path) -> dict[str, str]:
    """With the drill files. They have no date or version, so that they repeat."""
    pcb = stem.with_suffix(".kicad_pcb")
    with tempfile.TemporaryDirectory() as scratch:
        export = "pcb", "export"
        layers = "--layers", _LAYERS, "--use-drill-file-origin", "--subtract-soldermask"
        kicad.run(*export, "gerbers", *layers, "--output", scratch, pcb)
        holes = "--drill-origin", "plot", "--excellon-separate-th"
        kicad.run(*export, "drill", *holes, "--output", scratch, pcb)
        files = sorted(file for file in Path(scratch).iterdir() if file.suffix != ".gbrjob")
        return {file.name: _DATED_LINE.sub("", file.read_text()) for file in files}


def parts_to_fit(board: Board) -> str:
    references: dict[Component, list[str]] = defaultdict(list)
    for part in board.parts:
        if part.component.makers_number:
            references[part.component].append(part.reference)
    rows = [
        (
            c.value,
            ",".join(names),
            c.footprint.partition(":")[2],
            c.lcsc,
            c.makers_number,
            len(names),
        )
        for c, names in references.items()
    ]
    return as_csv([("Comment", "Designator", "Footprint", "LCSC Part #", "MPN", "Quantity"), *rows])


def _jlcpcb_angle(part: Part) -> int:
    """JLCPCB sees a part from its own side of the board, and the design sees it from above."""
    turn = -part.turn if part.is_underneath else part.turn
    return (turn + part.component.jlcpcb_turn) % 360


def placement(board: Board) -> str:
    """This is for JLCPCB's footprints, each of which has its origin in the middle of its pads."""
    rows = [
        (
            part.reference,
            *(f"{length:.3f}mm" for length in part.at),
            "Bottom" if part.is_underneath else "Top",
            _jlcpcb_angle(part),
        )
        for part in board.parts
        if part.component.makers_number
    ]
    return as_csv([("Designator", "Mid X", "Mid Y", "Layer", "Rotation"), *rows])


def _assembly_drawing(pcb: Path, side: str, file: Path) -> None:
    view = {"top": ["F.Fab,Edge.Cuts"], "bottom": ["B.Fab,Edge.Cuts", "--mirror"]}[side]
    page = "--mode-single", "--fit-page-to-board", "--exclude-drawing-sheet"
    style = "--black-and-white", "--sketch-pads-on-fab-layers"
    kicad.run("pcb", "export", "svg", "--layers", *view, *page, *style, "--output", file, pcb)
    # Its title has the date. With no size of its own, it fills a browser's window.
    file.write_text(re.sub(r'<title>.*\n|width="\S+mm" height="\S+mm"', "", file.read_text()))


def _picture(pcb: Path, side: str, file: Path) -> None:
    size = "--width", _PIXELS_ACROSS, "--height", _PIXELS_ACROSS * 3 // 4
    with tempfile.TemporaryDirectory() as scratch:
        (as_ordered := Path(scratch, pcb.name)).write_text(
            pcb.read_text().replace("(setup", f"(setup {_BLACK}", 1)
        )
        kicad.run("pcb", "render", "--side", side, *size, "--output", file, as_ordered)
    with Image.open(file) as rendered:
        cropped = rendered.crop(rendered.getchannel("A").point(lambda a: a > 250).getbbox())
    on_white = Image.alpha_composite(Image.new("RGBA", cropped.size, "white"), cropped)
    on_white.convert("RGB").quantize(64, dither=Image.Dither.NONE).save(file, optimize=True)


def export(board: Board, stem: Path) -> None:
    folder, pcb = stem.parent, stem.with_suffix(".kicad_pcb")
    with zipfile.ZipFile(folder / "gerbers.zip", "w") as archive:
        for name, text in gerbers(stem).items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    # With no byte order mark, which an order form may take for part of the first heading.
    (folder / "parts.csv").write_text(parts_to_fit(board), encoding="utf-8")
    (folder / "placement.csv").write_text(placement(board), encoding="utf-8")
    schematic = stem.with_suffix(".kicad_sch")
    plain = "--exclude-pdf-property-popups", "--exclude-pdf-hierarchical-links"
    kicad.run("sch", "export", "pdf", *plain, "--output", folder / "schematic.pdf", schematic)
    for side in "top", "bottom":
        _assembly_drawing(pcb, side, folder / f"assembly-{side}.svg")
        _picture(pcb, side, folder / f"{side}.png")
