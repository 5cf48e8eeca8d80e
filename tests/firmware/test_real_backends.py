"""`shutbox run` and gpiozero's real pin factories, over stand-ins for lgpio and RPi.GPIO."""

import sys

import pytest
from gpiozero import PinUnknownPi

from shutbox_firmware import cli
from shutbox_firmware.hardware import backend
from shutbox_firmware.hardware.board import Board
from shutbox_firmware.settings import Pins

PI_5 = 0xC04170


@pytest.fixture
def complaint(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("signal.signal", lambda *_: None)

    def run(*arguments):
        assert cli.main(["run", "--state-dir", str(tmp_path / "state"), *map(str, arguments)]) == 1
        [line] = capsys.readouterr().err.splitlines()
        return line

    return run


@pytest.mark.parametrize("name", ["lgpio", "rpigpio"])
def test_switches_leds_and_buzzer_work(header, name):
    with backend.open_pins(name) as factory:
        board = Board(Pins(), factory)
        assert board.poll() == (set(), False)
        header.levels |= {17: False, 13: False}
        assert [board.poll() for _ in range(3)][-1] == ({2}, True)
        board.light(frozenset([2]))
        for pitch in 440, 880, None, 220:
            board.sound(pitch)
            assert header.tones[19] == (pitch or 0)
        assert header.levels[23]
        board.close()
    assert not (header.levels[23] or header.tones[19] or header.outputs)


def test_the_headers_chip_is_found_by_its_label(header):
    with backend.open_pins("auto") as factory:
        assert factory.chip == 4


def test_rpi_gpio_is_the_second_choice(header, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with backend.open_pins("auto") as factory:
        assert type(factory).__name__ == "RPiGPIOFactory"


def test_off_a_pi(monkeypatch, complaint):
    def no_revision():
        raise PinUnknownPi

    monkeypatch.setattr(backend, "get_pi_revision", no_revision)
    assert "not a Raspberry Pi: 'shutbox sim'" in complaint()


def test_a_pi_5_without_lgpio(header, monkeypatch, complaint, be_a):
    be_a(PI_5)
    monkeypatch.setitem(sys.modules, "lgpio", None)
    line = complaint()
    assert "lgpio is not installed" in line
    assert "RPi.GPIO does not work on a Pi 5" in line


def test_no_permission(header, monkeypatch, complaint):
    monkeypatch.setattr("os.access", lambda *_: False)
    monkeypatch.setitem(sys.modules, "RPi", None)
    assert "usermod -aG gpio" in complaint()


def test_no_permission_for_rpi_gpio(header, complaint, settings_file):
    header.busy.add(4)
    assert "usermod -aG gpio" in complaint("--config", settings_file('[pins]\nbackend="rpigpio"'))


def test_a_pin_in_use(header, complaint):
    header.busy.add(10)
    assert "GPIO 10 (lid 5) is in use" in complaint()
