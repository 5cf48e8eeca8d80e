"""`shutbox run`: the box on a Raspberry Pi's pins."""

from contextlib import ExitStack, closing
from pathlib import Path

from gpiozero import Factory

from shutbox_firmware.assemble import assemble
from shutbox_firmware.commands.bad_settings import wait_for_good_settings
from shutbox_firmware.device import backend, panel
from shutbox_firmware.device.backend import board_revision
from shutbox_firmware.errors import BoxError
from shutbox_firmware.runtime import dice, realtime
from shutbox_firmware.runtime.pi_clock import PiClock
from shutbox_firmware.runtime.stop import Stop
from shutbox_firmware.settings.file import SettingsError, load_settings
from shutbox_firmware.settings.sections import Settings

PI_REVISION = Path("/proc/device-tree/system/linux,revision")


def run(config: str | None, state_dir: Path, stop: Stop) -> bool:
    """True if it was switched off from its menu."""
    settings = _settings(config, stop)
    if settings is None:
        return False
    _check_it_is_a_pi()
    with ExitStack() as pins:

        def open_pins() -> Factory:
            return pins.enter_context(closing(backend.open_pins(settings.pins.backend)))

        service, *_ = assemble(
            settings,
            state_dir,
            open_pins,
            panel.open_i2c,
            dice.roll,
            clock=PiClock(),
            reports=Path("/run"),
        )
        realtime.run(service, stop)
    return service.switched_off


def _settings(config: str | None, stop: Stop) -> Settings | None:
    """None if the box is stopped while they are still wrong."""
    try:
        return load_settings(config)
    except SettingsError as error:
        try:
            _check_it_is_a_pi()
        except BoxError:
            raise error from None  # there is no panel to show it on
    return wait_for_good_settings(str(config), panel.open_i2c, stop)


def _check_it_is_a_pi() -> None:
    """Before the panel is written to: on another computer, its address is some other chip's."""
    if not PI_REVISION.exists():
        board_revision()  # which has other places to look, and raises BoxError
