"""`python -m hardware.make` writes hardware/generated, and with --check only compares."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from datetime import datetime
from pathlib import Path

from build123d import Compound, export_step
from PIL import Image
from wireviz import wireviz

from hardware.make import dimensions, parts_list, pictures, sheets, wiring
from hardware.make.box import box, trial
from hardware.make.dimensions import HARDWARE, Dimensions
from hardware.make.field import OPERATES_BY, RELEASES_BY, field_at
from hardware.make.lids import rod_length

OUT = HARDWARE / "generated"
HASHES = "pictures.json"


def write_exact_files(d: Dimensions, out: Path) -> dict[str, str]:
    """Writes what repeats to the byte. Returns the input of each picture, which does not."""
    for folder in "cut", "wiring", "pictures":
        (out / folder).mkdir()
    model = box(d)
    nested = sheets.nest(model.plates, d)
    tests = {f"test-{name}": sheet for name, sheet in sheets.nest(trial(d).plates, d).items()}
    for name, sheet in (nested | tests).items():
        sheets.write(sheet, d, out / "cut" / name)
    for part in model.parts:
        part.solid.label = part.name
    whole = Compound(children=[part.solid for part in model.parts], label="shutbox")
    export_step(whole, out / "box.step", timestamp=datetime(2000, 1, 1))

    inputs = {f"pictures/{name}.png": scene for name, scene in pictures.scenes(d).items()}
    texts = {
        "parts.csv": parts_list.parts(d, nested, rod_length(d)),
        "current.csv": parts_list.current_budget(d.lids),
        "README.md": _summary(d, sorted(nested)),
    }
    for lids in 9, 10, 12:
        texts[f"wiring/wiring-{lids}.md"] = wiring.page(lids)
        texts[f"wiring/header-{lids}.svg"] = wiring.header_picture(lids)
        texts[f"wiring/stripboard-{lids}.svg"] = wiring.stripboard_picture(lids)
        texts[f"wiring/harness-{lids}.yml"] = inputs[f"wiring/harness-{lids}.svg"] = wiring.harness(
            lids
        )
    hashes = {name: hashlib.sha256(text.encode()).hexdigest() for name, text in inputs.items()}
    for name, text in (texts | {HASHES: json.dumps(hashes, indent=1) + "\n"}).items():
        (out / name).write_text(text, encoding="utf-8", newline="\n")
    return inputs


def _summary(d: Dimensions, names: list[str]) -> str:
    fields = [field_at(d, lid) for lid in range(1, d.lids + 1)]
    files = ", ".join(f"{name} ([SVG](cut/{name}.svg), [DXF](cut/{name}.dxf))" for name in names)
    return f"""# Files for a box of {d.lids} lids

`make hardware` writes this folder from [the parameters](../parameters.toml). Do not edit it.

| what | figure |
| --- | --- |
| plywood, and kerf | {d.thickness:g} mm, and {d.kerf:g} mm |
| bed | {d.bed[0]:g} x {d.bed[1]:g} mm |
| footprint | {d.width:.0f} x {d.depth:.0f} mm |
| rod | {rod_length(d):g} mm long |
| sheets | {files} |
| from a shut lid's magnet to the far side of its sensor | {fields[0].gap:.1f} mm |
| least field, shut | {min(f.shut for f in fields):.0f} mT; the switch operates by {OPERATES_BY:g} |
| the same, 1 mm off in each of three directions | {min(f.shut_askew for f in fields):.0f} mT |
| most field, open | {max(f.open for f in fields):.1f} mT; it releases by {RELEASES_BY:g} |

The fields are computed by magpylib, for N35 magnets, with the other lids and their poles at their worst.
"""


def draw(name: str, source: str, out: Path) -> None:
    if name.endswith(".svg"):
        svg = wireviz.parse(source, return_types="svg", output_name=Path(name).stem)
        (out / name).write_text(svg, encoding="utf-8")
        return
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "scene.pov").write_text(source)
        command = ["povray", "-D", "+W960", "+H720", "+A0.2", "+Iscene.pov", "+Oscene.png"]
        subprocess.run(command, cwd=scratch, check=True, capture_output=True)
        with Image.open(Path(scratch, "scene.png")) as picture:  # without POV-Ray's date and host
            Image.frombytes("RGB", picture.size, picture.convert("RGB").tobytes()).save(out / name)


def files_in(folder: Path) -> dict[str, bytes]:
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def main(check: bool) -> str | None:
    with tempfile.TemporaryDirectory() as scratch:
        new, old = Path(scratch, "generated"), files_in(OUT)
        new.mkdir()
        try:
            inputs = write_exact_files(dimensions.load(), new)
        except ValueError as error:
            return f"hardware/parameters.toml: {error}"
        hashes, drawn = json.loads((new / HASHES).read_text()), json.loads(old.get(HASHES, b"{}"))
        for name, source in inputs.items():
            if name in old and drawn.get(name) == hashes[name]:
                (new / name).write_bytes(old[name])
            elif not check:
                draw(name, source, new)
        if check:
            made = files_in(new)
            stale = [
                n for n in sorted({*old, *made, *inputs}) if n not in made or old.get(n) != made[n]
            ]
            return f"stale, so run 'make hardware': {', '.join(stale)}" if stale else None
        shutil.rmtree(OUT, ignore_errors=True)
        shutil.copytree(new, OUT)
    return None


if __name__ == "__main__":
    sys.exit(main(check="--check" in sys.argv))
