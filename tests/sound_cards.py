"""These are made-up sound cards, as Linux lists them, and an aplay that writes to a file."""

import os
import shutil

PIS_OWN = {
    "proc/asound/pcm": (
        b"00-00: bcm2835 Headphones : bcm2835 Headphones : playback 8\n"
        b"01-00: MAI PCM i2s-hifi-0 : MAI PCM i2s-hifi-0 : playback 1\n"
        b"02-00: USB Audio : USB Audio : capture 1\n"
    ),
    "proc/asound/card0/id": b"Headphones\n",
    "proc/asound/card1/id": b"vc4hdmi0\n",
    "proc/asound/card2/id": b"Webcam\n",
}
WITH_A_SPEAKER = PIS_OWN | {
    "proc/asound/pcm": PIS_OWN["proc/asound/pcm"] + b"03-00: USB Audio : USB Audio : playback 1\n",
    "proc/asound/card3/id": b"UACDemoV10\n",
}
# It keeps its arguments and its sound, and plays for as long as there is a file called "slow".
APLAY = """#!/bin/sh
cd "$(dirname "$0")/.."
echo "$@" >arguments
cat >sound.new
mv sound.new sound
while [ -e slow ]; do sleep 0.05 2>/dev/null; done
"""


def put(files, root):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
        (root / name).chmod(0o755)


def fit_a_speaker(root, monkeypatch):
    put(WITH_A_SPEAKER | {"bin/aplay": APLAY.encode()}, root)
    monkeypatch.setattr("shutbox_firmware.device.speaker.ROOT", root)
    monkeypatch.setenv("PATH", str(root / "bin"), prepend=os.pathsep)


def unplug_the_speaker(root):
    shutil.rmtree(root / "proc/asound/card3")
    put(PIS_OWN, root)
