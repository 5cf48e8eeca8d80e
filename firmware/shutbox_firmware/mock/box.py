"""The whole service on mock pins and a mock bus, in virtual time."""

import math
import random
import tempfile
import threading
from collections import deque
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, Self

from gpiozero.pins.mock import MockPin
from PIL import Image

from shutbox.referee.button import HOLD_SECONDS
from shutbox.rules import check_number
from shutbox.variants import Dice
from shutbox.wording.status import status_of
from shutbox_firmware.assemble import assemble
from shutbox_firmware.device.debounce import POLL_SECONDS, samples_for
from shutbox_firmware.mock.clock import MockClock
from shutbox_firmware.mock.oled import MockBus
from shutbox_firmware.mock.pins import Wiring
from shutbox_firmware.mock.speaker import MockSpeaker
from shutbox_firmware.settings.file import load_settings
from shutbox_firmware.store.dates import COMPUTERS

_TAP_SECONDS = 0.08
_FLIP_SECONDS = 0.08  # or a run of flips would be quick enough to count as chatter
_EXACT_SECONDS = 5.0


class MockBox:
    """Every call returns with its saves and frames finished. Several can exist at once."""

    def __init__(
        self,
        config: str | PathLike[str] | None = None,
        state_dir: str | PathLike[str] | None = None,
        *,
        seed: int | None = None,
        _transport: Callable[[], Any] = lambda: None,  # not public: a link with no broker
        _clock: MockClock | None = None,  # nor is this: a Pi's clock, in place of the computer's
    ) -> None:
        self._config, self._transport, self._clock = config, _transport, _clock
        self._scratch = None if state_dir else tempfile.TemporaryDirectory(prefix="shutbox-")
        self._state_dir = Path(self._scratch.name if self._scratch else state_dir or "")
        self._settings = load_settings(config)
        self._wiring = Wiring(self._settings.pins)
        self._bus = MockBus(self._settings.display)
        self._speaker = MockSpeaker()
        self._loaded: deque[int] = deque()
        self._random = random.SystemRandom() if seed is None else random.Random(seed)
        self._whims = random.Random(seed)  # the rival's, apart from the dice
        self._ticking = threading.Lock()  # the web pages, if they are on, tick from their thread
        self._ticking_in: int | None = None
        self._running = False
        self._now = self._polled_at = 0.0
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop cleanly, as SIGTERM does."""
        self._stop()
        if self._scratch:
            self._scratch.cleanup()

    def _stop(self, cleanly: bool = True) -> None:
        with self._ticking:
            was_running, self._running = self._running, False
        if was_running:
            self._service.close()
            for worker in self._service.workers:
                worker.close() if cleanly else worker.drop()

    def load_dice(self, *faces: int) -> None:
        """Queue the next faces. A throw takes as many as it has dice; then random again."""
        for face in faces:
            check_number("a die", face, 1, 6)
        self._loaded.extend(faces)

    def shut(self, *lids: int) -> None:
        self._move(lids, down=True)

    def lift(self, *lids: int) -> None:
        self._move(lids, down=False)

    def tap(self) -> None:
        self.press(max(_TAP_SECONDS, self._samples * POLL_SECONDS))

    def hold(self) -> None:
        self.press(HOLD_SECONDS + 0.1)

    def press(self, seconds: float) -> None:
        _check_seconds(seconds)
        self._wiring.set_button(down=True)
        self.wait(seconds)
        self._wiring.set_button(down=False)
        self._settle()

    def wait(self, seconds: float) -> None:
        """Let virtual time pass. Polls thin out in the middle of a long wait, so a day is cheap."""
        _check_seconds(seconds)
        start = self._now
        self._now = round(start + seconds, 6)
        while (remaining := self._now - self._polled_at) > POLL_SECONDS - 1e-7:
            margin = min(self._polled_at - start, remaining)
            self._tick(POLL_SECONDS * max(1, int(margin / _EXACT_SECONDS)))

    def lid_pin(self, lid: int) -> MockPin:
        return self._wiring.lids[self._checked(lid)]

    def led_pin(self, lid: int) -> MockPin:
        return self._wiring.leds[self._checked(lid)]

    @property
    def button_pin(self) -> MockPin:
        return self._wiring.button

    def screen(self) -> Image.Image:
        """What the panel shows, decoded from the bytes that went over the bus."""
        return self._bus.panel.image()

    @property
    def i2c_bytes(self) -> int:
        return self._bus.bytes_sent

    def unplug_display(self) -> None:
        self._bus.plugged = False
        self._bus.reset()

    def plug_display(self) -> None:
        self._bus.plugged = True

    @property
    def said(self) -> list[str]:
        """All that the voice has said, through any power cuts. A call takes no time."""
        return [call.text for _, call in self._speaker.calls]

    def unplug_speaker(self) -> None:
        self._speaker.plugged = False

    def plug_speaker(self) -> None:
        self._speaker.plugged = True

    def power_cycle(self) -> None:
        """Cut the power with no clean stop, start again and settle. The lids stay as they lie.

        The settings are read afresh, and the box is wired as they now say.
        """
        self._stop(cleanly=False)
        self._settings = load_settings(self._config)
        self._wiring = self._wiring.rewired(self._settings.pins)
        self._bus.fit(self._settings.display)
        self._start()

    def status(self) -> dict[str, Any]:
        return status_of(self._service.view, self._service.say)

    def _start(self) -> None:
        self._samples = samples_for(self._settings.pins.debounce_ms)
        if self._clock:
            self._clock.switch_on(lambda: self._polled_at)
        box = assemble(
            self._settings,
            self._state_dir,
            self._wiring.factory,
            lambda _: self._bus,
            self._roll,
            self._transport(),
            self._clock or COMPUTERS,
            random=self._whims.random,
            speaker=self._speaker,
        )
        self._service, self._member, self._pages = box.service, box.member, box.pages
        self._service.wake = self._wake
        self._due = dict.fromkeys(self._service.workers, 0.0)
        self._running = True
        self._settle()

    def _roll(self, count: int) -> Dice:
        loaded, rng = self._loaded, self._random
        return tuple(loaded.popleft() if loaded else rng.randint(1, 6) for _ in range(count))

    def _checked(self, lid: int) -> int:
        check_number("a lid", lid, 1, len(self._wiring.lids))
        return lid

    def _move(self, lids: tuple[int, ...], down: bool) -> None:
        for lid in [self._checked(lid) for lid in lids]:
            self._wiring.set_lid(lid, down)
        self.wait(_FLIP_SECONDS)
        self._settle()

    def _settle(self) -> None:
        self.wait((self._samples + 1) * POLL_SECONDS)
        while self._running and (self._service.is_dropping_taps or self._service.is_forecasting):
            self.wait(POLL_SECONDS)

    def _wake(self) -> None:
        """The pages have asked for something, and no time is passing to get it done."""
        if self._ticking_in != threading.get_ident():
            self._tick(0)

    def _tick(self, seconds: float) -> None:
        with self._ticking:
            now = self._polled_at = round(self._polled_at + seconds, 6)
            if not self._running:
                return
            self._ticking_in = threading.get_ident()
            self._service.tick(now)
            for worker, due in self._due.items():
                if worker.mail.is_set() or now >= due:
                    worker.mail.clear()
                    self._due[worker] = now + worker.guarded_step(now)
            self._ticking_in = None
        if self._service.switched_off:
            self._stop()


def _check_seconds(seconds: float) -> None:
    if not 0 <= seconds < math.inf:
        raise ValueError(f"seconds must be 0 or more, not {seconds!r}")
