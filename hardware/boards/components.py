"""Everything that the board house fits. hardware/boards.md says which figures are confirmed."""

from hardware.boards.design import Component

LED_OHMS, PULL_UP_OHMS = 330, 10_000


def _resistor(value: str, makers_number: str, lcsc: str) -> Component:
    footprint = "Resistor_SMD:R_0603_1608Metric"
    return Component(value, "Device:R", footprint, (2.5, 1.0, 0.6), makers_number, lcsc)


LED_RESISTOR = _resistor(f"{LED_OHMS}", "0603WAF3300T5E", "C23138")
BUZZER_RESISTOR = _resistor("1k", "0603WAF1001T5E", "C21190")
PULL_UP = _resistor(f"{PULL_UP_OHMS // 1000}k", "0603WAF1002T5E", "C25804")
BYPASS = Component(
    "100nF", "Device:C", "Capacitor_SMD:C_0603_1608Metric",
    (2.5, 1.0, 0.9), "CC0603KRX7R9BB104", "C14663",
)  # fmt: skip
RESERVOIR = Component(
    "10uF", "Device:C", "Capacitor_SMD:C_0805_2012Metric",
    (2.9, 1.5, 1.5), "CL21A106KAYNNNE", "C15850",
)  # fmt: skip
LED = Component(
    "yellow", "Device:LED", "LED_SMD:LED_0805_2012Metric",
    (2.9, 1.4, 1.1), "KT-0805Y", "C2296",
)  # fmt: skip
HALL_SWITCH = Component(
    "DRV5033FA", "Sensor_Magnetic:DRV5033FAxDBZ", "Package_TO_SOT_SMD:SOT-23",
    (3.4, 3.1, 1.12), "DRV5033FAQDBZR", jlcpcb_turn=180,
)  # fmt: skip
SHIFT_REGISTER = Component(
    "74HC595", "74xx:74HC595", "Package_SO:SOIC-16_3.9x9.9mm_P1.27mm",
    (6.9, 10.0, 1.8), "74HC595D,118", "C5947", jlcpcb_turn=270,
)  # fmt: skip
CLOCK = Component(
    "DS3231MZ", "Timer_RTC:DS3231MZ", "Package_SO:SOIC-8_3.9x4.9mm_P1.27mm",
    (6.9, 5.0, 1.8), "DS3231MZ+TRL", "C107410", jlcpcb_turn=270,
)  # fmt: skip
AMPLIFIER = Component(
    "MAX98357A", "Audio:MAX98357A", "Package_DFN_QFN:TQFN-16-1EP_3x3mm_P0.5mm_EP1.23x1.23mm",
    (3.7, 3.7, 0.8), "MAX98357AETE+T", "C910544", jlcpcb_turn=270,
)  # fmt: skip
BUZZER = Component(
    "piezo", "Device:Buzzer", "Buzzer_Beeper:Buzzer_TDK_PS1240P02BT_D12.2mm_H6.5mm",
    (12.2, 12.2, 6.5), "PS1240P02BT", "C76871",
)  # fmt: skip
CELL_HOLDER = Component(
    "CR2032 holder", "Device:Battery_Cell", "Battery:BatteryHolder_MYOUNG_BS-07-A1BJ001_CR2032",
    (27.4, 23.4, 6.0), "BS-07-A1BJ001", "C2979167", jlcpcb_turn=180,
)  # fmt: skip
PI_SOCKET = Component(
    "2x20 socket", "Connector:Raspberry_Pi_4",
    "Connector_PinSocket_2.54mm:PinSocket_2x20_P2.54mm_Vertical",
    (5.1, 50.8, 11.0), "any 2x20 socket, 2.54 mm pitch, 8.5 mm high", "C2977589",
    jlcpcb_turn=270,
)  # fmt: skip
RIBBON_SOCKET = Component(
    "2x13 box header", "Connector_Generic:Conn_02x13_Odd_Even",
    "Connector_IDC:IDC-Header_2x13_P2.54mm_Vertical",
    (9.0, 40.7, 18.0), "302-S261", jlcpcb_turn=270,
)  # fmt: skip
# Three kinds of plug, so that none goes into another's socket.
PANEL_SOCKET = Component(
    "JST SH 4", "Connector_Generic:Conn_01x04",
    "Connector_JST:JST_SH_BM04B-SRSS-TB_1x04-1MP_P1.00mm_Vertical",
    (6.8, 4.3, 12.0), "BM04B-SRSS-TB", "C160390",
)  # fmt: skip
BUTTON_SOCKET = Component(
    "JST XH 2", "Connector_Generic:Conn_01x02",
    "Connector_JST:JST_XH_B2B-XH-A_1x02_P2.50mm_Vertical",
    (7.5, 6.8, 16.0), "B2B-XH-A", "C158012", jlcpcb_turn=180,
)  # fmt: skip
SPEAKER_SOCKET = Component(
    "JST PH 2", "Connector_Generic:Conn_01x02",
    "Connector_JST:JST_PH_B2B-PH-K_1x02_P2.00mm_Vertical",
    (6.0, 5.6, 14.0), "B2B-PH-K-S", "C131337", jlcpcb_turn=180,
)  # fmt: skip
MOUNTING_HOLE = Component(
    "M2.5", "Mechanical:MountingHole", "MountingHole:MountingHole_2.7mm_M2.5", (5.0, 5.0, 2.0)
)
