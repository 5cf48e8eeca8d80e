"""One loop polls all of a simulator's boxes, starting with those that are being played."""

import time
from collections.abc import Sequence
from contextlib import closing

from shutbox_firmware.device.debounce import POLL_SECONDS
from shutbox_firmware.device.screen import ScreenWorker
from shutbox_firmware.runtime import realtime
from shutbox_firmware.runtime.stop import Stop
from shutbox_firmware.simulator.box import SimulatedBox
from shutbox_firmware.simulator.shared_threads import SharedThreads

_SPARE_SECONDS = POLL_SECONDS / 2  # Idle boxes get this much of each poll.


def run_together(boxes: Sequence[SimulatedBox], stop: Stop) -> None:
    # A mock bus never waits, so a picture can go out with the poll that changed it.
    with closing(SharedThreads(inline=(ScreenWorker,))) as threads:
        try:
            for now in realtime.polls():
                if stop.asked:
                    break
                _poll(boxes, now, threads)
        finally:
            for box in boxes:
                box.switch_off(threads)
            for box in boxes:
                box.wait_until_closed()


def _poll(boxes: Sequence[SimulatedBox], now: float, threads: SharedThreads) -> None:
    played = [box for box in boxes if box.is_being_played]
    due = [box for box in boxes if box.poll_at <= now and box not in played]
    for box in played:
        box.poll(now, threads)
    for box in sorted(due, key=lambda box: box.poll_at):
        box.poll(now, threads)
        if time.monotonic() >= now + _SPARE_SECONDS:
            break
