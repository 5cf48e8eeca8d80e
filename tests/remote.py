"""RemoteBox is a MockBox in another process, of another version or on another network.

Run as a script, this file is that process. It uses only what every release offers.
"""

import json
import subprocess
import sys
from functools import partial


def outputs(box, tiles):
    """Return a MockBox's status and LEDs."""
    return {
        "status": box.status(),
        "leds": [bool(box.led_pin(lid).state) for lid in range(1, tiles + 1)],
    }


def old_menu(box, *numbers):
    """Pick from a release's menu, in which a lid points while it is down. The lids stay down."""
    box.hold()
    for number in numbers:
        box.lift(number)
        box.shut(number)
        box.tap()


class RemoteBox:
    def __init__(self, python, config, state_dir, seed=1, launch=subprocess.Popen):
        # With -I it imports its own installation, and not this checkout.
        command = [python, "-I", __file__, config, state_dir, str(seed)]
        self._process = launch(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __getattr__(self, method):
        return partial(self._call, method)

    def _call(self, method, *arguments):
        print(json.dumps([method, arguments]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def close(self):
        if self._process.returncode is None:
            self._process.communicate(timeout=30)
            assert self._process.returncode == 0


if __name__ == "__main__":
    from shutbox_firmware.mock import MockBox

    with MockBox(sys.argv[1], sys.argv[2], seed=int(sys.argv[3])) as box:
        for line in sys.stdin:
            method, arguments = json.loads(line)
            call = partial(outputs, box) if method == "outputs" else getattr(box, method)
            print(json.dumps(call(*arguments)), flush=True)
