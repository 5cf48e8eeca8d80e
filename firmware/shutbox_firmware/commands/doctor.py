"""`shutbox doctor`: looks the Pi over. It claims no pin, so it can run beside the service."""

import os
import shutil
import subprocess
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from gpiozero.pins.pi import PiBoardInfo

from shutbox_firmware.drivers import backend
from shutbox_firmware.drivers.panel import addresses_that_answer, open_i2c
from shutbox_firmware.errors import BoxError
from shutbox_firmware.settings.file import SettingsError, load_settings, salvage_display
from shutbox_firmware.settings.sections import Display, Pins, Settings

ROOT = Path("/")
_CONFIG_TXT = "/boot/firmware/config.txt"
_FAST_I2C = 400_000
_LOW_NOW, _LOW_SINCE_BOOT = 1, 1 << 16


@dataclass(frozen=True)
class Finding:
    topic: str
    fact: str
    remedy: str = ""
    known: bool = True

    def __str__(self) -> str:
        mark = "FIX" if self.remedy else "ok" if self.known else "?"
        return f"{mark:<4}{self.topic:<13}{self.fact}" + (
            f"\n{'':<17}{self.remedy}" * bool(self.remedy)
        )


def examine(config: Path | None, state_dir: Path) -> list[Finding]:
    try:
        settings = load_settings(config)
        first = Finding("Settings", str(config or "no file, so the defaults"))
    except SettingsError as error:
        settings = Settings(display=salvage_display(str(config)))
        first = Finding(
            "Settings", str(error), "Mend it, and check it with 'shutbox check-config'."
        )
    display = settings.display
    panel = (
        [] if display.type == "none" else [_i2c_bus(display), _i2c_speed(display), _panel(display)]
    )
    return [
        first,
        *(Finding("Settings", warning, known=False) for warning in settings.warnings),
        _board(),
        _backend(settings.pins),
        _permissions(display),
        _rivals_for_pins(settings.pins),
        *panel,
        _power(),
        _state_folder(state_dir),
    ]


def _board() -> Finding:
    try:
        board = PiBoardInfo.from_revision(backend.board_revision())
    except BoxError:
        return Finding("Board", "not a Raspberry Pi", "Use a Pi, or play with 'shutbox sim'.")
    return Finding("Board", f"Raspberry Pi {board.model}")


def _backend(pins: Pins) -> Finding:
    try:
        with closing(backend.open_pins(pins.backend)) as factory:
            chip = getattr(factory, "chip", None)
    except BoxError as error:
        return Finding("Back end", "none works", f"{str(error)[0].upper()}{str(error)[1:]}.")
    return Finding("Back end", "RPi.GPIO" if chip is None else f"lgpio, on gpiochip{chip}")


def _permissions(display: Display) -> Finding:
    devices = [*ROOT.glob("dev/gpiochip*"), *ROOT.glob(f"dev/i2c-{display.bus}")]
    if closed := [path.name for path in devices if not os.access(path, os.R_OK | os.W_OK)]:
        fact = f"this user cannot open {', '.join(sorted(closed))}"
        return Finding("Permissions", fact, f"To mend it, {backend.JOIN_GROUP}.")
    fact = "this user may use the pins and the bus" if devices else "there are no devices to open"
    return Finding("Permissions", fact, known=bool(devices))


def _rivals_for_pins(pins: Pins) -> Finding:
    ours = {pin for _, pin in pins.uses()}
    rivals = (
        ("SPI", "dev/spidev0.*", range(7, 12), "do_spi"),
        ("1-Wire", "sys/bus/w1/devices/w1_bus_master*", [4], "do_onewire"),
    )
    for name, pattern, theirs, switch in rivals:
        if any(ROOT.glob(pattern)) and ours.intersection(theirs):
            remedy = f"Run 'sudo raspi-config nonint {switch} 1', and reboot."
            return Finding("Pins", f"{name} is on, and has pins that the box needs", remedy)
    return Finding("Pins", "neither SPI nor 1-Wire is in the way")


def _i2c_bus(display: Display) -> Finding:
    device = f"dev/i2c-{display.bus}"
    if (ROOT / device).exists():
        return Finding("I2C bus", f"/{device}")
    return Finding(
        "I2C bus", f"there is no /{device}", "Run 'sudo systemd/install.sh', and reboot."
    )


def _i2c_speed(display: Display) -> Finding:
    path = ROOT / f"sys/bus/i2c/devices/i2c-{display.bus}/of_node/clock-frequency"
    if not path.exists():
        return Finding("I2C speed", "the kernel does not say", known=False)
    hertz = int.from_bytes(path.read_bytes())
    remedy = f"Add dtparam=i2c_arm_baudrate={_FAST_I2C} to {_CONFIG_TXT}, and reboot."
    return Finding("I2C speed", f"{hertz // 1000} kHz", remedy if hertz < _FAST_I2C else "")


def _panel(display: Display) -> Finding:
    try:
        with closing(open_i2c(display.bus)) as bus:
            found = addresses_that_answer(bus)
    except (OSError, ImportError):
        return Finding("Panel", "cannot be looked for without the bus", known=False)
    if display.address in found:
        return Finding("Panel", f"answers at 0x{display.address:X}")
    if found:
        remedy = f"Set address = 0x{found[0]:X} under [display]."
        return Finding("Panel", f"answers at 0x{found[0]:X}, not 0x{display.address:X}", remedy)
    remedy = "Check its four wires: 3.3 V, ground, SDA to GPIO 2 and SCL to GPIO 3."
    return Finding("Panel", "nothing answers at 0x3C or 0x3D", remedy)


def _power() -> Finding:
    flags, alarm = _throttle_flags(), _voltage_alarm()
    remedy = "Use the official power supply, or a shorter and thicker lead."
    if alarm or (flags and flags & _LOW_NOW):
        return Finding("Power", "under-voltage now", remedy)
    if flags is not None and flags & _LOW_SINCE_BOOT:
        return Finding("Power", "under-voltage since it was switched on", remedy)
    if flags is not None:
        return Finding("Power", "no under-voltage since it was switched on")
    fact = "cannot tell" if alarm is None else "good just now, but earlier dips are not known"
    return Finding("Power", f"{fact}: vcgencmd needs sudo, or the video group", known=False)


def _throttle_flags() -> int | None:
    try:
        answer = subprocess.check_output(
            ["vcgencmd", "get_throttled"], stderr=subprocess.DEVNULL, timeout=5
        )
        return int(answer.partition(b"=")[2], 16)
    except (OSError, ValueError, subprocess.SubprocessError):
        return None


def _voltage_alarm() -> bool | None:
    """Anybody may read it, but the kernel clears it every two seconds."""
    for alarm in ROOT.glob("sys/class/hwmon/*/in0_lcrit_alarm"):
        with suppress(OSError, ValueError):
            return bool(int(alarm.read_text()))
    return None


def _state_folder(folder: Path) -> Finding:
    nearest = next(path for path in (folder.resolve(), *folder.resolve().parents) if path.exists())
    kind = _file_system(nearest)
    if kind in ("overlay", "tmpfs", "ramfs"):
        fact = f"{folder} is on {kind}, so scores will not last past a reboot"
        remedy = "Turn the overlay root off in raspi-config, or mount a writable partition there."
        return Finding("State folder", fact, remedy)
    if not nearest.is_dir():
        return Finding("State folder", f"{nearest} is not a folder", "Move that file away.")
    if not os.access(nearest, os.W_OK):
        remedy = "Run doctor with sudo. If it still says so, the card may have gone read-only."
        return Finding("State folder", f"this user cannot write in {folder}", remedy)
    free = shutil.disk_usage(nearest).free // 10**6
    return Finding("State folder", f"{folder}, {free:,} MB free", "Make room." if free < 20 else "")


def _file_system(path: Path) -> str:
    mounts = ROOT / "proc/mounts"
    lines = mounts.read_text(errors="replace").splitlines() if mounts.exists() else []
    kinds = {
        Path(point.replace("\\040", " ")): kind for _, point, kind, *_ in map(str.split, lines)
    }
    return next((kinds[place] for place in (path, *path.parents) if place in kinds), "")
