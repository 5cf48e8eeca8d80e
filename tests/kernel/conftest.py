import os
import select
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from shutbox_firmware.mock.oled import Controller
from shutbox_firmware.settings.sections import Pins

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "build/kernel"
BENCH = "/sys/module/bench/parameters"


class Guest:
    """A QEMU machine with no network, and a root shell on its serial port."""

    def __init__(self, qemu, folder):
        self._command = [
            qemu, "-accel", "tcg", "-cpu", "max", "-m", "1024", "-smp", "2",
            "-nic", "none", "-display", "none",
            "-no-reboot", "-serial", "stdio", "-serial", f"file:{BUILD}/console.log",
            "-kernel", BUILD / "vmlinuz", "-initrd", BUILD / "initrd",
            "-append", "root=/dev/vda rw console=ttyS1 quiet",
            "-drive", f"file={folder}/disk,format=raw,if=virtio",
            "-virtfs", f"local,path={folder}/share,mount_tag=share,security_model=none,readonly=on",
        ]  # fmt: skip

    def boot(self):
        self.process = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._down = set()
        self._reply(300)

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def _reply(self, seconds):
        output = b""
        while not (output.endswith(b"\n") and b"@@" in output[-8:]):
            assert select.select([self.process.stdout], [], [], seconds)[0], output.decode()
            more = os.read(self.process.stdout.fileno(), 65536)
            assert more, output.decode()
            output += more
        text, _, status = output.decode().rpartition("@@")
        return int(status), text.strip()

    def attempt(self, command):
        self.process.stdin.write(f"{{ {command}; }} 2>&1\n".encode())
        self.process.stdin.flush()
        return self._reply(1200)

    def run(self, command):
        status, text = self.attempt(command)
        assert status == 0, text
        return text

    def until(self, condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, self.run("journalctl -u shutbox -n 30 --no-pager")
            time.sleep(0.3)

    def set(self, name, value):
        self.run(f"echo {value} >{BENCH}/{name}")

    def _ground(self, *more):
        self.set(
            "grounded", sum(1 << pin for pin in (*(Pins.lids[n - 1] for n in self._down), *more))
        )

    def shut(self, *lids):
        self._down.update(lids)
        self._ground()
        time.sleep(0.5)

    def lift(self, *lids):
        self._down.difference_update(lids)
        self.shut()

    def press(self, seconds):
        self._ground(Pins.button)
        time.sleep(seconds)
        self._ground()
        time.sleep(1.5)

    def tap(self):
        self.press(0.4)

    def hold(self):
        self.press(3.6)

    def lit(self):
        high = int(self.run(f"cat {BENCH}/driven_high"))
        return [lid for lid, pin in enumerate(Pins.leds, 1) if high >> pin & 1]

    def screen(self):
        log = bytes.fromhex(self.run("basenc --base16 /sys/kernel/debug/bench-i2c"))
        panel, at = Controller("ssd1306"), 0
        while at < len(log):
            control, *data = log[at + 1 : at + 1 + log[at]]
            panel.data(data) if control else panel.commands(iter(data))
            at += 1 + log[at]
        return panel.image()


@pytest.fixture(scope="session")
def guest(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("guest")
    subprocess.run(["cp", "--sparse=always", BUILD / "disk", folder], check=True)
    share = folder / "share"
    unwanted = shutil.ignore_patterns(".*", "build", "__pycache__")
    shutil.copytree(ROOT, share / "shutbox", ignore=unwanted)
    pip, wheels = [sys.executable, "-m", "pip", "-q"], share / "wheels"
    subprocess.run([*pip, "wheel", "-w", wheels, "font-roboto"], check=True)  # it ships no wheel
    for_the_guest = ["--only-binary=:all:", "--python-version=3.11"]
    wanted = ["aiohttp", "gpiozero", "luma.oled", "lgpio", "hatchling", "segno", "paho-mqtt"]
    subprocess.run([*pip, "download", "-d", wheels, *for_the_guest, *wanted], check=True)
    guest = Guest(program("qemu-system-x86_64"), folder)
    guest.boot()
    # The sandbox mounts /proc afresh, without the made-up revision that a real Pi has no need of.
    drop_in = "/etc/systemd/system/shutbox.service.d"
    lines = r"[Service]\nBindReadOnlyPaths=/bench/cpuinfo:/proc/cpuinfo\n"
    guest.run(f"mkdir {drop_in}; printf '{lines}' >{drop_in}/rig.conf")
    yield guest
    guest.kill()
    (folder / "disk").unlink()
