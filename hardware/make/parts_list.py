"""What to buy, and the current that it draws."""

import csv
import io
from collections import Counter
from collections.abc import Iterable

from hardware.make import dimensions as dim
from hardware.make.circuit import stripboard
from hardware.make.dimensions import Dimensions

LED_MILLIAMPS = (3.3 - 1.8) / 470 * 1000
PIN_BUDGET = 50  # milliamps, for all the Pi's pins together
ANY = "any"


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return "\ufeff" + text.getvalue()  # the mark is for Excel


def parts(d: Dimensions, sheets: Iterable[str], rod: float) -> str:
    board, n = stripboard(d.lids), d.lids
    passives = Counter(value for value, _, _ in board.passives)
    cut = Counter(name.partition("-")[0] for name in sheets)
    bed, plugs = "{:g} x {:g} mm".format(*d.bed), len(board.plugs)
    rows = [
        ("Computer, with its header", 1, "Raspberry Pi", "Zero 2 W with headers (SC0721)", "Pi 3, 4 or 5"),
        ("Power supply", 1, "Raspberry Pi", "12.5W Micro USB Power Supply", "the official supply for your Pi"),
        ("microSD card, 32 GB", 1, "SanDisk", "SDSQQNR-032G-GN6IA", "any high-endurance card of 8 GB or more"),
        ("OLED, 2.42 inch, SSD1309, four-pin I2C", 1, "DIYables and others", "2.42OLED-IIC VER:1.1", "any four-pin 128 x 64 I2C panel that fits the frame"),
        ("Hall switch, flat TO-92", n, "Texas Instruments", "DRV5032AJLPG", "a reed switch, as the guide says; not an A3144"),
        ("Magnet, 6 x 3 mm disc, N35, axial", n, "supermagnete", "S-06-03-N (a stronger grade)", "any 6 x 3 mm disc, N35 to N45"),
        ("Capacitor, 100 nF", n + passives["100 nF"], "Vishay", "K104K15X7RF5TL2", "any leaded ceramic"),
        ("LED, 5 mm, red, diffused", n, "Kingbright", "WP7113SRD/D", "any bright red or amber; not blue or white"),
        ("Resistor, 470 Ω", passives["470 Ω"], "Yageo", "CFR-25JB-52-470R", "any quarter-watt"),
        ("Resistor, 1 kΩ", passives["1 kΩ"], "Yageo", "CFR-25JB-52-1K", "any quarter-watt"),
        ("Resistor, 10 kΩ", passives["10 kΩ"], "Yageo", "CFR-25JB-52-10K", "any quarter-watt"),
        ("Shift register, DIP-16", len(board.chips), "Texas Instruments", "SN74HC595N", "any 74HC595; not HCT"),
        ("Arcade button, 30 mm, screw-in", 1, "Sanwa", "OBSN-30", "any 30 mm button up to 40 mm deep"),
        ("Buzzer, passive piezo (optional)", 1, "TDK", "PS1240P02BT", "any passive piezo; not an active buzzer"),
        ("Stripboard, 0.1 inch, cut to 29 strips of 37 holes", 1, "BusBoard", "ST2", "any of that size"),
        ("Socket, JST XH, 4 ways", plugs, "JST", "B4B-XH-A", "0.1 inch pin headers"),
        ("Plug, JST XH, 4 ways", plugs, "JST", "XHP-4", "ready-made XH leads, 35 cm"),
        ("Crimp contact", 4 * n + 4, "JST", "SXH-001T-P0.6", "none, with ready-made leads"),
        ("Wire, 26 AWG stranded, metres", round(0.35 * (4 * n + 4) + 2), "Alpha Wire", "3049", "ribbon cable"),
        ("Jumper lead, socket to socket, 30 cm", len(board.leads) + 4, "Adafruit", "793 (a pack of 40)", "any 0.1 inch jumpers"),
        (f"Laser birch plywood, {d.thickness:g} mm, {bed}", cut["ply"] + 1, ANY, ANY, "laser MDF; one sheet is for the test piece"),
        (f"Birch plywood, {dim.SKIN:g} mm, {bed}", cut["skin"], ANY, ANY, "paper-backed veneer, no thicker"),
        (f"Clear cast acrylic, {dim.PANE:g} mm, 80 x 50 mm", cut["acrylic"], ANY, ANY, "PETG; never PVC or polycarbonate in a laser"),
        (f"Wool felt, {dim.FELT:g} mm, {bed}", cut["felt"], ANY, ANY, "baize, cut with scissors"),
        (f"Brass rod, {dim.ROD:g} mm, {rod:g} mm long and 60 more for the test piece", 1, ANY, ANY, "3/32 inch brass; not steel, which the magnets pull"),
        ("Screw, M3 x 10, pin-Torx button head, with nut", 4, ANY, "ISO 7380 with a pin", "any tamper-proof M3 x 10"),
        ("Standoff, M2.5 x 5 mm, nylon, with screws", 4, ANY, ANY, "brass"),
        ("Adhesive circuit board pillar, 5 mm", 4, ANY, ANY, "foam tape"),
        ("Wood screw, 2.5 x 8 mm", 2, ANY, ANY, "number 3 x 5/16 inch"),
        ("Rubber foot, 10 mm high", 4, "3M", "Bumpon SJ5009", "any that are 8 mm or higher"),
        ("Cable tie, 2.5 mm", 10, "HellermannTyton", "T18R", "any"),
        ("Heat-shrink sleeve, 1.6 mm, metres", 1, ANY, ANY, "insulating tape"),
        ("Dice, 16 mm, for real-dice games", 2, "Chessex", "opaque 16 mm d6 with pips", "any"),
        ("Wood glue, water-resistant", 1, "Titebond", "Titebond III", "any D3 PVA"),
        ("Epoxy, clear", 1, "Araldite", "Araldite Crystal", "any two-part epoxy"),
        ("Varnish, water-based", 1, ANY, ANY, "hard wax oil"),
    ]  # fmt: skip
    return _csv(
        [("part", "quantity", "maker", "maker's number", "substitute"), *(r for r in rows if r[1])]
    )


def current_budget(lids: int) -> str:
    leds, shifted = round(lids * LED_MILLIAMPS), bool(stripboard(lids).chips)
    return _csv(
        [
            ("load", "drawn from", "milliamps", "limit", "basis"),
            (
                f"{lids} LEDs, all lit",
                "the shift registers" if shifted else "the Pi's pins",
                leds,
                "70 for each chip" if shifted else f"{PIN_BUDGET} with the buzzer",
                "3.3 V less 1.8 V over 470 Ω",
            ),
            ("buzzer", "the Pi's pins", 3.3, "16", "3.3 V over 1 kΩ at most"),
            (
                f"{lids} Hall switches and their pull-ups",
                "3.3 V",
                round(lids * 0.07, 1),
                "",
                "3.3 V over 50 kΩ each",
            ),
            ("panel, all white", "3.3 V", 200, "", "an estimate; play lights under half of it"),
            ("Pi Zero 2 W, busy", "5 V", 600, "2500 for everything", "an estimate"),
        ]
    )
