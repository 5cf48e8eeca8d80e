"""`make bench-room` times a lid to the room's page, through a real Mosquitto."""

import json
import math
import os
import random
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from contextlib import ExitStack
from multiprocessing import get_context
from multiprocessing.queues import Queue
from pathlib import Path

from rig import machine, percentile, running
from shutbox_firmware.mock.oled import MockBus
from shutbox_firmware.mock.pins import Wiring
from shutbox_firmware.settings.sections import LinkSettings, Settings

_BOXES_PER_PROCESS = 4
_MOVES = 400
_SECONDS_APART = 1.5  # This is brisk play, on each box.


def play(broker: str, names: list[str], moves: int, made: "Queue[tuple[str, int, float]]") -> None:
    """Play on some boxes.

    Each move lifts a lid and shuts the next, so the page can tell them apart.
    """

    def hand(name: str, wiring: Wiring) -> None:
        rng = random.Random(name)
        time.sleep(8 + rng.uniform(0, _SECONDS_APART))  # This waits for every process to start.
        for move in range(moves):
            made.put((name, move % 9 + 1, time.monotonic()))
            wiring.set_lid((move - 1) % 9 + 1, down=False)
            wiring.set_lid(move % 9 + 1, down=True)
            time.sleep(_SECONDS_APART * rng.uniform(0.5, 1.5))

    with ExitStack() as stack:
        hands = []
        for name in names:
            settings = Settings(link=LinkSettings(broker=broker, name=name))
            folder, wiring = (
                stack.enter_context(tempfile.TemporaryDirectory()),
                Wiring(settings.pins),
            )
            stack.enter_context(running(settings, Path(folder), wiring, MockBus(settings.display)))
            hands.append(threading.Thread(target=hand, args=(name, wiring)))
        for thread in hands:
            thread.start()
        for thread in hands:
            thread.join()


def watch(address: str, seen: list[tuple[str, list[int], float]]) -> None:
    direct, last = (
        urllib.request.build_opener(urllib.request.ProxyHandler({})),
        dict[str, list[int]](),
    )
    try:
        for line in direct.open(f"{address}api/room"):
            now = time.monotonic()
            for name, box in json.loads(line[5:])["boxes"] if line.startswith(b"data:") else ():
                if box["pending"] != last.get(name):
                    last[name] = box["pending"]
                    seen.append((name, box["pending"], now))
    except OSError:
        pass  # The room has stopped.


def delays(boxes: int, folder: Path) -> list[float]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "conf").write_text(
        f"listener {port} 127.0.0.1\nallow_anonymous true\nset_tcp_nodelay true\n"
    )
    (folder / "room").write_text(f'[link]\nbroker = "127.0.0.1:{port}"')
    mosquitto = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin") or sys.exit(
        "no mosquitto"
    )
    command = [sys.executable, "-m", "shutbox_firmware", "room", "--no-browser", "--port", "0"]
    context, seen = get_context("spawn"), list[tuple[str, list[int], float]]()
    made: Queue[tuple[str, int, float]] = context.Queue()
    with ExitStack() as stack:
        stack.callback(
            subprocess.Popen(
                [mosquitto, "-c", folder / "conf"], stderr=subprocess.DEVNULL
            ).terminate
        )
        time.sleep(0.5)
        room = subprocess.Popen(
            [*command, "--config", folder / "room"], stdout=subprocess.PIPE, text=True
        )
        stack.callback(room.terminate)
        assert room.stdout
        [address] = re.findall(r"http\S+", room.stdout.readline())
        threading.Thread(target=watch, args=(address, seen), daemon=True).start()
        names, each = [f"Box {n}" for n in range(boxes)], min(40, 2 * _MOVES // boxes)
        players = [
            context.Process(
                target=play,
                args=(f"127.0.0.1:{port}", names[at : at + _BOXES_PER_PROCESS], each, made),
            )
            for at in range(0, boxes, _BOXES_PER_PROCESS)
        ]
        for player in players:
            player.start()
        moves = [made.get(timeout=60) for _ in range(boxes * each)]
        for player in players:
            player.join()

    def shown_after(name: str, lid: int, moved: float) -> float:
        times = (at for box, pending, at in seen if (box, pending) == (name, [lid]) and at > moved)
        return next(times, math.inf) - moved

    return [shown_after(*move) for move in moves]


if __name__ == "__main__":
    print(machine())
    for count in 4, 40:
        with tempfile.TemporaryDirectory() as scratch:
            times = delays(count, Path(scratch))
        median, worst = (1000 * percentile(times, rank) for rank in (50, 99))
        print(f"{count} boxes, {len(times)} moves: median {median:.0f} ms, 99% {worst:.0f} ms")
        print(f"  never shown: {times.count(math.inf)}")
