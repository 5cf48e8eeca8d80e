"""Where the pads lie in JLCPCB's own footprints, by each part's stock number or maker's number.

The figures are millimetres from the footprint's origin, seen from above with Y up, at 0 degrees.
They come from public copies of its EasyEDA library, and owe nothing to our design.
"""

# These three are from easyeda2kicad's copies in Takazudo/zudo-led-lamp, made for other values.
_R0603 = {1: (-0.75, 0), 2: (0.75, 0)}
_C0603 = {1: (-0.7, 0), 2: (0.7, 0)}
_C0805 = {1: (-1, 0), 2: (1, 0)}

PADS = {
    "C21190": _R0603,
    "C23138": _R0603,
    "C25804": _R0603,
    "C14663": _C0603,
    "C15850": _C0805,
    # The amplifier is from imports/MAX98357AETE_T.tsx in tscircuit/dataset-srj10.
    "C910544": {1: (-0.75, -1.5), 3: (0.25, -1.5), 7: (1.5, 0.25), 9: (0.75, 1.5)},
    # The shift register is from imports/A_74HC595D_118.tsx in AnasSarkiz/STM32F746G-DISCO.
    "C5947": {1: (-4.445, -2.736), 8: (4.445, -2.736), 16: (-4.445, 2.736)},
    # The clock is from a public tscircuit import of this stock number.
    "C107410": {1: (-1.905, -2.6), 4: (1.905, -2.6), 8: (-1.905, 2.6)},
    # The holder is BAT-TH_BS-07-A1BJ001 in CDFER/JLCPCB-Kicad-Library. Its tab is the positive end.
    "C2979167": {"+": (10.4, 0), "-": (-10.4, 0)},
    # The JST PH and XH are from EasyEDA's own records, in tscircuit/easyeda-converter's tests.
    "C131337": {1: (1, 0), 2: (-1, 0)},
    "C158012": {1: (1.25, 0), 2: (-1.25, 0)},
    # The JST SH is from imports/BM04B_SRSS_TB_LF__SN_.tsx in techmannih/Bluetooth-pedometer.
    "C160390": {1: (-1.5, -1.325), 4: (1.5, -1.325)},
    # The LED is LED0805-R-RD, from the green one's copy in ihsan-sa/hwde. Its cathode is pad 2.
    "C2296": {"K": (-1.05, 0), "A": (1.05, 0)},
    # The Pi's socket is another maker's, C35165, from menloresearch/asimov-1.
    "C2977589": {1: (-24.13, -1.27), 2: (-24.13, 1.27), 40: (24.13, 1.27)},
    # The box header is XFCN's, from a public tscircuit import of C48687629.
    "302-S261": {1: (-15.24, -1.27), 2: (-15.24, 1.27), 26: (15.24, 1.27)},
    # The Hall switch stands in as SOT-23_L2.9-W1.3-P1.90-LS2.4-BR, from Takazudo/zudo-led-lamp.
    "DRV5033FAQDBZR": {1: (1.15, -0.95), 2: (1.15, 0.95), 3: (-1.15, 0)},
}
# The Pi's socket has no key, and its pads are numbered as the mirror image of KiCad's.
ANY_PAD_WILL_DO = {"C2977589"}
# No copy of the buzzer's footprint was found.
UNKNOWN = {"C76871"}
