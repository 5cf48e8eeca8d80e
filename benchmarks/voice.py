"""This times a lid to the voice's first sample, with the real espeak-ng and aplay.

ALSA's own `file` device stands in for a speaker, and writes the samples to a pipe.
"""

import os
import random
import select
import tempfile
import time
from pathlib import Path

from real_time import until
from rig import percentile, running, tap
from shutbox import Rules
from shutbox.play.options import Options
from shutbox_firmware.mock.oled import MockBus
from shutbox_firmware.mock.pins import Wiring
from shutbox_firmware.settings.sections import Display, Settings, SpeakerSettings

_ORDER = 9, 8, 7, 6, 5, 4, 3, 2, 1


def _skip_what_was_played(pipe: int) -> None:
    while select.select([pipe], [], [], 0.2)[0]:
        os.read(pipe, 1 << 16)


def lid_to_first_sample(taps: int) -> dict[str, float]:
    """Play with real dice. Each lid is followed at once by a tap, which interrupts its call."""
    delays, gestures, made, rng = [], [], 0, random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        os.mkfifo(fifo := Path(folder, "speaker"))
        pipe = os.open(fifo, os.O_RDWR)
        settings = Settings(
            game=Rules(dice="real", players=1, rounds=99),
            table=Options(voice=True),
            speaker=SpeakerSettings(device=f"file:FILE={fifo},FORMAT=raw"),
        )
        wiring = Wiring(settings.pins)
        with running(settings, Path(folder), wiring, MockBus(Display())) as box:
            read = box.referee._button.read

            def counting(now: float, down: bool, hold_seconds: float) -> object:
                gestures.append(gesture := read(now, down, hold_seconds))
                return gesture

            box.referee._button.read = counting  # type: ignore[method-assign, assignment]
            time.sleep(1)
            while made < taps:
                for lid in (0, *_ORDER)[: taps - made]:
                    until(lambda: box.referee.takes_taps)
                    if lid:
                        _skip_what_was_played(pipe)
                        time.sleep(rng.uniform(0, 0.01))
                        moved = time.monotonic()
                        wiring.set_lid(lid, down=True)
                        if not select.select([pipe], [], [], 5)[0]:
                            raise TimeoutError(f"nothing was played: {box.view.faults}")
                        delays.append(time.monotonic() - moved)
                    tap(wiring)
                    made += 1
                _skip_what_was_played(pipe)
                for lid in _ORDER:
                    wiring.set_lid(lid, down=False)
                _skip_what_was_played(pipe)
    return {
        "median": 1000 * percentile(delays, 50),
        "slowest": 1000 * percentile(delays, 99),
        "lost": taps - gestures.count("tap"),
    }
