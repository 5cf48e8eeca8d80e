"""What a box has loaded when its first frame is up, which is most of the time that it takes."""

import subprocess
import sys

SWITCH_ON = """
import os, sys, types
from pathlib import Path
from shutbox_firmware.assemble import assemble
from shutbox_firmware.settings.sections import Settings

def write(address, register, data):
    if (register, data) == (0, [0xAF]):  # the panel is switched on, once it has its picture
        print(*sys.modules, flush=True)
        os._exit(0)

bus = types.SimpleNamespace(read_byte_data=lambda *_: 0, write_i2c_block_data=write)
assemble(Settings(), Path(sys.argv[1]), open_pins=None, open_bus=lambda _: bus, roll=None)
"""


def test_the_lobby_is_shown_before_the_odds_and_the_pins_are_loaded(tmp_path):
    command = [sys.executable, "-c", SWITCH_ON, tmp_path]
    loaded = set(subprocess.check_output(command, text=True).split())
    assert "shutbox.wording.scenes.lobby" in loaded
    assert not loaded & {"shutbox.odds", "shutbox.play.rival", "gpiozero"}
