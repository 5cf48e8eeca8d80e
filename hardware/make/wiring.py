"""The wiring as WireViz input, drawings and tables."""

import json
from html import escape

from hardware.make import circuit
from hardware.make.circuit import HEADER, PLUG_PINS, Hole, hole_name, panel_leads, stripboard

_STEP = 24  # pixels between holes


def _colour(use: str) -> tuple[str, str]:
    """WireViz's name for a lead's colour, and the same for a drawing."""
    if use in ("3V3", "VDD"):
        return "RD", "#d22"
    if use == "GND":
        return "BK", "#222"
    if use.startswith(("lid", "the button")):
        return "BU", "#16c"
    return ("OG", "#d70") if use.startswith("LED") else ("GN", "#183")


def header_uses(lids: int) -> dict[int, str]:
    uses = {pin: use for pin, (use, _) in stripboard(lids).leads.items()}
    return dict(sorted((uses | {pin: use for use, pin in panel_leads().items()}).items()))


def harness(lids: int) -> str:
    """JSON is YAML, and needs no library to write."""
    leads, panel = dict(sorted(stripboard(lids).leads.items())), panel_leads()
    plug = {"type": "JST XH, 4 ways", "pinlabels": PLUG_PINS}
    connectors: dict[str, object] = {
        "Pi": {
            "type": "40-pin header",
            "pinlabels": list(HEADER.values()),
            "hide_disconnected_pins": True,
        },
        "Stripboard": {"pinlabels": [f"{hole_name(hole)} ({use})" for use, hole in leads.values()]},
        "Panel": {"type": "2.42 inch OLED, I2C", "pinlabels": list(panel)},
    }
    cables: dict[str, object] = {}
    connections: list[object] = []

    def run(
        name: str, start: str, pins: list[int], end: str, uses: list[str], metres: float
    ) -> None:
        colours, ways = [_colour(use)[0] for use in uses], list(range(1, len(pins) + 1))
        cables[name] = {
            "colors": colours,
            "length": metres,
            "gauge": "26 AWG",
            "category": "bundle",
        }
        connections.append([{start: pins}, {name: ways}, {end: ways}])

    run("To the panel", "Pi", list(panel.values()), "Panel", list(panel), 0.3)
    run(
        "To the stripboard",
        "Pi",
        list(leads),
        "Stripboard",
        [use for use, _ in leads.values()],
        0.2,
    )
    for name, pins, labels in (
        (f"Each of {lids} lids", [1, 2, 3, 4], ["sensor 1, 100 nF", "sensor 2, 100 nF, LED short leg", "sensor 3", "LED long leg"]),
        ("Button", [2, 3], ["either tag", "the other tag"]),
        ("Buzzer", [2, 4], ["black", "red"]),
    ):  # fmt: skip
        connectors |= {f"{name}: plug": plug, name: {"pinlabels": labels}}
        uses = [("3V3", "GND", "lid", "LED")[pin - 1] for pin in pins]
        run(f"{name}: lead", f"{name}: plug", pins, name, uses, 0.35)
    document = {"connectors": connectors, "cables": cables, "connections": connections}
    return (
        json.dumps(document, indent=1).replace(": plug", ", plug").replace(": lead", ", lead")
        + "\n"
    )


def _svg(width: float, height: float, shapes: list[str]) -> str:
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
    start = f'{head} font-family="sans-serif" font-size="12">\n<rect width="100%" height="100%" fill="#fff"/>'
    return "\n".join([start, *shapes, "</svg>\n"])


def _text(x: float, y: float, text: object, more: str = 'text-anchor="middle"') -> str:
    return f'<text x="{x}" y="{y + 4}" {more}>{escape(str(text))}</text>'


def header_picture(lids: int) -> str:
    uses, panel = header_uses(lids), panel_leads().values()
    shapes = [
        _text(
            300,
            16,
            f"{lids} lids. From above, with the SD card's end at the top and the edge on the right.",
        ),
        '<rect x="270" y="34" width="60" height="526" rx="4" fill="#ddd"/>',
    ]
    for pin, name in HEADER.items():
        side, y = (-1 if pin % 2 else 1), 50 + (pin - 1) // 2 * 26
        fill, ink = (_colour(uses[pin])[1], "#fff") if pin in uses else ("#fff", "#666")
        shapes.append(f'<circle cx="{300 + 14 * side}" cy="{y}" r="11" fill="{fill}"/>')
        shapes.append(_text(300 + 14 * side, y, pin, f'text-anchor="middle" fill="{ink}"'))
        anchor = f'text-anchor="{"end" if side < 0 else "start"}"'
        shapes.append(_text(300 + 38 * side, y, name, f'{anchor} fill="#666"'))
        if pin in uses:
            use = f"panel {uses[pin]}" if pin in panel else uses[pin].removeprefix("the ")
            shapes.append(_text(300 + 96 * side, y, use, f'{anchor} font-weight="bold"'))
    return _svg(600, 570, shapes)


def stripboard_picture(lids: int) -> str:
    board = stripboard(lids)
    strips = circuit.STRIPS if board.chips else 18

    def xy(hole: Hole) -> tuple[int, int]:
        return 46 + hole[1] * _STEP, 66 + hole[0] * _STEP

    def line(start: Hole, end: Hole, style: str) -> str:
        return '<path d="M{} {}L{} {}" stroke-linecap="round" {}/>'.format(
            *xy(start), *xy(end), style
        )

    key = "Parts' side up. A cross is a cut in the strip below; a disc is a lead to that header pin; thin lines are insulated links."
    shapes = [_text(12, 14, key, "")]
    shapes += [
        _text(xy((0, column))[0], 38, column + 1, 'text-anchor="middle" font-size="10"')
        for column in range(circuit.COLUMNS)
    ]
    for strip in range(strips):
        ends = (strip, 0), (strip, circuit.COLUMNS - 1)
        shapes += [
            _text(18, xy(ends[0])[1], hole_name(ends[0])[:-1]),
            line(*ends, 'stroke="#f0cfa8" stroke-width="19"'),
        ]
        shapes.append(line(*ends, f'stroke="#fff" stroke-width="6" stroke-dasharray="0 {_STEP}"'))
    shapes += [
        '<path d="M{} {}m-7 -7l14 14m0 -14l-14 14" stroke="#c00" stroke-width="3"/>'.format(
            *xy(cut)
        )
        for cut in board.cuts
    ]
    for name, (strip, column) in board.plugs.items():
        x, y = xy((strip, column))
        shapes.append(
            f'<rect x="{x - 24}" y="{y - 16}" width="48" height="104" rx="3" fill="#fffe" stroke="#444"/>'
        )
        shapes += [
            _text(x, y + n * _STEP, label, 'text-anchor="middle" font-size="11"')
            for n, label in enumerate(PLUG_PINS)
        ]
        shapes.append(
            _text(
                x,
                y + 4.4 * _STEP,
                name.removeprefix("the "),
                'text-anchor="middle" font-weight="bold"',
            )
        )
    for number, chip in enumerate(board.chips, 1):
        x, y = xy(chip["QB"])
        shapes.append(
            f'<rect x="{x - 8}" y="{y - 12}" width="88" height="192" rx="3" fill="#333"/>'
        )
        shapes.append(f'<circle cx="{x + 36}" cy="{y - 12}" r="7" fill="#fff"/>')
        shapes.append(_text(x + 36, y + 192, f"74HC595 number {number}"))
        for name, hole in chip.items():
            anchor, shift = ("start", -5) if hole[1] == chip["QB"][1] else ("end", 5)
            shapes.append(
                _text(
                    xy(hole)[0] + shift,
                    xy(hole)[1],
                    name,
                    f'text-anchor="{anchor}" fill="#fff" font-size="10"',
                )
            )
    for value, start, end in board.passives:
        x, y = ((a + b) // 2 for a, b in zip(xy(start), xy(end), strict=True))
        shapes.append(line(start, end, 'stroke="#555" stroke-width="3"'))
        shapes.append(
            f'<rect x="{x - 8}" y="{y - 19}" width="16" height="38" rx="6" fill="#bde" stroke="#555"/>'
        )
        shapes.append(
            _text(
                x, y, value, f'text-anchor="middle" font-size="10" transform="rotate(-90 {x} {y})"'
            )
        )
    for link in board.links:
        shapes.append(line(*link, 'stroke="#62a" stroke-width="1.5" stroke-opacity="0.75"'))
        shapes += ['<circle cx="{}" cy="{}" r="4" fill="#62a"/>'.format(*xy(end)) for end in link]
    for pin, (use, hole) in board.leads.items():
        shapes.append(
            '<circle cx="{}" cy="{}" r="10" fill="{}"/>'.format(*xy(hole), _colour(use)[1])
        )
        shapes.append(_text(*xy(hole), pin, 'text-anchor="middle" fill="#fff"'))
    return _svg(70 + circuit.COLUMNS * _STEP, 70 + strips * _STEP, shapes)


def page(lids: int) -> str:
    board, panel = stripboard(lids), panel_leads().values()
    rows = [
        f"| {pin} | {HEADER[pin]} | {use} | {'the panel' if pin in panel else hole_name(board.leads[pin][1])} |"
        for pin, use in header_uses(lids).items()
    ]
    parts = [f"{value} from {hole_name(a)} to {hole_name(b)}" for value, a, b in board.passives]
    return "\n".join(
        [
            f"# Wiring for {lids} lids\n",
            f"![The Pi's header](header-{lids}.svg)\n",
            "| header pin | name | for | goes to |\n| --- | --- | --- | --- |",
            *rows,
            f"\n![The stripboard](stripboard-{lids}.svg)\n",
            f"- Cut the strips at {', '.join(map(hole_name, board.cuts))}.",
            f"- Link {', '.join(f'{hole_name(a)} to {hole_name(b)}' for a, b in board.links)}.",
            f"- Fit {', '.join(parts)}.",
            f"\n![Every lead](harness-{lids}.svg)\n",
        ]
    )
