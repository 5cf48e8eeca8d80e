"""The installer runs this on the settings file, to print what the wiring needs in config.txt."""

import sys
from pathlib import Path

from shutbox_firmware.device.speaker import AMPLIFIERS_OVERLAY
from shutbox_firmware.settings.file import SettingsError, load_settings

if __name__ == "__main__":
    try:
        if load_settings(Path(sys.argv[1])).pins.wiring == "boards":
            print(AMPLIFIERS_OVERLAY)
    except SettingsError:
        pass  # The box's screen and the report will say what is wrong.
