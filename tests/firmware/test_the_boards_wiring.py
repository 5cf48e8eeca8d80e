"""A box with the lid strip and the header board needs one line in its settings."""

import os
import subprocess
import sys

import pytest

from playing import lit, start_and_throw
from shutbox_firmware.device.speaker import AMPLIFIERS_OVERLAY
from shutbox_firmware.settings.file import SettingsError, load_settings

BOARDS = '[pins]\nwiring = "boards"\n'


@pytest.mark.parametrize("tiles", [9, 10, 12])
def test_each_lid_lights_its_own_led(make_box, tiles):
    box = make_box(f"{BOARDS}[game]\ntiles = {tiles}")
    start_and_throw(box, 6, 6)
    for lid in range(1, tiles + 1):
        box.shut(lid)
        assert box.status()["pending"] == lit(box, tiles) == [lid]
        box.lift(lid)


@pytest.mark.parametrize(("settings", "is_lit"), [(BOARDS, True), ("", False)])
def test_the_led_lights_within_two_polls_where_a_stripboard_takes_three(make_box, settings, is_lit):
    box = make_box(settings)
    start_and_throw(box, 6, 6)
    box.lid_pin(9).drive_low()
    box.wait(0.02)
    assert box.led_pin(9).state == is_lit


def test_a_glitch_of_one_poll_moves_no_lid(make_box):
    box = make_box(BOARDS)
    start_and_throw(box, 6, 6)
    box.lid_pin(9).drive_low()
    box.wait(0.01)
    box.lid_pin(9).drive_high()
    box.wait(0.1)
    assert not any(change.state for change in box.led_pin(9).states)


def test_the_amplifier_keeps_its_pins(settings_file):
    pins = load_settings(settings_file(f"{BOARDS}[game]\ntiles = 12")).pins
    assert {18, 19, 20, 21}.isdisjoint(pin for _, pin in pins.uses())


def test_another_key_still_has_its_say(settings_file):
    pins = load_settings(settings_file(f"{BOARDS}buzzer = false\ndebounce_ms = 40")).pins
    assert (pins.buzzer, pins.debounce_ms, pins.shift_register) == (None, 40, (23, 24, 25, 8))


@pytest.mark.parametrize("line", ["buzzer = 19", "leds = [18, 23, 24, 25, 7, 16, 20, 21, 26]"])
def test_a_line_that_is_left_from_a_stripboard_is_warned_of(settings_file, line):
    [warning] = load_settings(settings_file(BOARDS + line)).warnings
    assert f"{line.split()[0]} has a pin of the boards' amplifier" in warning
    assert load_settings(settings_file(f"[pins]\n{line}")).warnings == ()


def test_a_wiring_that_there_is_not_is_refused_with_those_that_there_are(settings_file):
    with pytest.raises(SettingsError, match=r"wiring.*stripboard.*boards"):
        load_settings(settings_file('[pins]\nwiring = "pcb"'))


@pytest.mark.parametrize(
    ("settings", "before", "times"),
    [
        (BOARDS, "arm_boost=1", 1),
        (BOARDS, AMPLIFIERS_OVERLAY, 1),
        (BOARDS, f"#{AMPLIFIERS_OVERLAY}", 1),
        ("", "arm_boost=1", 0),
        ("[pins", "arm_boost=1", 0),
    ],
)
def test_the_installer_turns_on_the_amplifier_once_and_only_for_the_boards(
    program, tmp_path, request, settings_file, settings, before, times
):
    config = tmp_path / "config.txt"
    config.write_text(before)
    places = {"PREFIX": sys.prefix, "SETTINGS": settings_file(settings), "CONFIG": config}
    script = """set -euo pipefail; source systemd/steps.sh; sync() { :; }
        new=$PREFIX settings=$SETTINGS boot_config=$CONFIG modules=$CONFIG.modules
        write_boot_config; write_boot_config"""
    command, root = [program("bash"), "-c", script], request.config.rootpath
    subprocess.run(command, cwd=root, env=os.environ | places, check=True)
    lines = config.read_text().splitlines()
    assert (lines[0], lines.count(AMPLIFIERS_OVERLAY)) == (before, times)
    assert lines.count("dtparam=i2c_arm=on") == 1
