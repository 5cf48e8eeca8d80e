import sys
from pathlib import Path

import pytest
from gpiozero.pins.local import LocalPiFactory

from shutbox_firmware.device import backend

MODULES = ["header", "lgpio", "RPi", "RPi.GPIO", "gpiozero.pins.lgpio", "gpiozero.pins.rpigpio"]


@pytest.fixture
def be_a(monkeypatch):
    def be(revision):
        for module in "gpiozero.pins.local", "shutbox_firmware.device.backend":
            monkeypatch.setattr(f"{module}.get_pi_revision", lambda: revision)

    return be


@pytest.fixture
def header(monkeypatch, tmp_path, be_a):
    """Make a Pi Zero 2 W out of stand-ins."""
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "stand_ins")
    monkeypatch.setattr(backend, "DEV", tmp_path / "dev")
    be_a(0x902120)
    backend.DEV.mkdir()
    for chip in "gpiochip0", "gpiochip4":
        (backend.DEV / chip).touch()
    yield __import__("header")
    LocalPiFactory.pins.clear()
    LocalPiFactory._reservations.clear()
    for module in MODULES:
        sys.modules.pop(module, None)
