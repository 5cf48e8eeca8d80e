"""The OLED. luma.oled gives the set-up and the transport; the frames are packed here."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol

import luma.core.error
import luma.oled.device
from luma.core.interface.serial import i2c
from PIL import Image

from shutbox_firmware.settings import Display, PanelType

WIDTH, HEIGHT = 128, 64
PAGES = HEIGHT // 8
_OFF, _ON = 0xAE, 0xAF
_COLUMNS, _PAGE_RANGE, _PAGE = 0x21, 0x22, 0xB0
_SH1106_MARGIN = 2  # its memory is 132 columns wide

# Off Linux, luma trips over errno.EREMOTEIO while it reports a bus error.
BUS_ERRORS = (OSError, luma.core.error.Error, AttributeError)


class Bus(Protocol):
    """The part of smbus2.SMBus that is used."""

    def write_i2c_block_data(self, address: int, register: int, data: list[int], /) -> None: ...

    def close(self) -> None: ...


def open_i2c(number: int) -> Bus:
    from smbus2 import SMBus  # not at the top: it cannot be imported on Windows

    return SMBus(number)


@cache
def _set_up(panel_type: PanelType) -> tuple[tuple[int, ...], ...]:
    """luma's start-up commands, recorded once: it leaks each device and cannot start one twice."""
    commands: list[tuple[int, ...]] = []

    class Recorder(getattr(luma.oled.device, panel_type)):  # type: ignore[misc]
        def command(self, *command: int) -> None:
            commands.append(command)

        def display(self, image: Image.Image) -> None:
            pass

    Recorder(luma.core.interface.serial.noop())
    return tuple(command for command in commands if command != (_ON,))


def pack(image: Image.Image) -> list[bytes]:
    """The panel's eight pages. Each byte is a column of eight pixels, the top one lowest."""
    columns = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return [columns[PAGES - 1 - page :: PAGES] for page in range(PAGES)]


class Panel:
    """After any of BUS_ERRORS, the next `show` sets the panel up again."""

    def __init__(self, settings: Display, open_bus: Callable[[int], Bus]) -> None:
        self._settings = settings
        self._open_bus = open_bus
        self._bus: Bus | None = None
        self._serial: Any = None
        self._ready = False

    def show(self, image: Image.Image) -> None:
        if self._settings.rotation:
            image = image.transpose(Image.Transpose.ROTATE_180)
        was_ready, self._ready = self._ready, False
        if not was_ready:
            self._start()
        for page, columns in enumerate(pack(image)):
            self._write(page, 0, columns)
        if not was_ready:
            self._serial.command(_ON)  # last, so that the noise in its memory is never seen
        self._ready = True

    def _start(self) -> None:
        if self._bus is None:
            self._bus = self._open_bus(self._settings.bus)
            self._serial = i2c(bus=self._bus, address=self._settings.address)
        for command in _set_up(self._settings.type):
            self._serial.command(*command)

    def _write(self, page: int, left: int, columns: bytes) -> None:
        if self._settings.type == "sh1106":
            left += _SH1106_MARGIN
            self._serial.command(_PAGE | page, left & 0xF, 0x10 | left >> 4)
        else:
            self._serial.command(_COLUMNS, left, left + len(columns) - 1, _PAGE_RANGE, page, page)
        self._serial.data(columns)

    def close(self) -> None:
        if self._bus is not None:
            try:
                self._serial.command(_OFF)
            finally:
                self._bus.close()
