"""MockBox runs the whole service on mock pins and a mock bus, in virtual time."""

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

from shutbox.menu.page import BACK, Choice, MenuView
from shutbox.referee import idle
from shutbox.referee.button import HOLD_SECONDS
from shutbox.rules import check_number
from shutbox.variants import Dice
from shutbox.wording.status import status_of
from shutbox_firmware.assemble import assemble
from shutbox_firmware.device.debounce import POLL_SECONDS, samples_for
from shutbox_firmware.mock.clock import MockClock
from shutbox_firmware.mock.menu_search import has_label, refusal_on, route_to
from shutbox_firmware.mock.oled import MockBus
from shutbox_firmware.mock.pins import Wiring
from shutbox_firmware.mock.speaker import MockSpeaker
from shutbox_firmware.settings.file import load_settings
from shutbox_firmware.store.dates import COMPUTERS

_TAP_SECONDS = 0.08
_FLIP_SECONDS = 0.08  # A run of quicker flips would count as chatter.
_EXACT_SECONDS = 5.0


class MockBox:
    """A box that a test drives through its pins, as docs/testing.md describes.

    Every call returns with its saves and frames finished. Several boxes can exist at once.
    `_transport` and `_clock` are for the project's own tests: the first makes a link that needs
    no broker, and the second puts a Pi's clock in place of the computer's.
    """

    def __init__(
        self,
        config: str | PathLike[str] | None = None,
        state_dir: str | PathLike[str] | None = None,
        *,
        seed: int | None = None,
        _transport: Callable[[], Any] = lambda: None,
        _clock: MockClock | None = None,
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
        self._rivals_random = random.Random(seed)  # The rival's choices must not use up the dice.
        self._ticking = threading.Lock()  # The web pages tick from their own thread.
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
        """Queue the next faces. When they run out, the dice are random again."""
        for face in faces:
            check_number("a die", face, 1, 6)
        self._loaded.extend(faces)

    def shut(self, *lids: int) -> None:
        """Shut the lids, all at the same moment."""
        self._move(lids, down=True)

    def lift(self, *lids: int) -> None:
        """Lift the lids, all at the same moment."""
        self._move(lids, down=False)

    def tap(self) -> None:
        self.press(max(_TAP_SECONDS, self._samples * POLL_SECONDS))

    def hold(self) -> None:
        self.press(HOLD_SECONDS + 0.1)

    def press(self, seconds: float) -> None:
        """Keep the button down for that long, and return once the box would take a tap."""
        _check_seconds(seconds)
        self._wiring.set_button(down=True)
        self.wait(seconds)
        self._wiring.set_button(down=False)
        self._settle()

    def choose(self, label: str, *then: str, confirm: bool = False) -> None:
        """Open the menu and pick the nearest choice with that English label, by lids and presses.

        Each further label is looked for from the page that the one before it has left open. Each
        lid that points is put back at once. A question is left on the screen, unless `confirm` is
        set to say yes.

        Raise ValueError, and leave the menu closed, if a label is missing, locked away or refused.
        """
        view = self._service.view
        if view.menu and not has_label(label, view.menu.page, self._service.referee.game):
            self._leave_the_menu()
        self._open_the_menu()
        try:
            for each in label, *then:
                choice = self._pick(each)
        except ValueError:
            self._leave_the_menu()
            raise
        if choice.steps:
            self._leave_the_menu(answer=False)
        if confirm and self._service.view.phase == "confirm":
            self.tap()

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
        """Return what the panel shows, decoded from the bytes that went over the bus."""
        return self._bus.panel.image()

    @property
    def i2c_bytes(self) -> int:
        """Count the bytes that have been sent to the display so far."""
        return self._bus.bytes_sent

    def unplug_display(self) -> None:
        self._bus.plugged = False
        self._bus.reset()

    def plug_display(self) -> None:
        self._bus.plugged = True

    @property
    def said(self) -> list[str]:
        """List all that the voice has said, through any power cuts. A call takes no time."""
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
        """Return the same dictionary as `GET /api/status`."""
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
            random=self._rivals_random.random,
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

    def _open_the_menu(self) -> None:
        view = self._service.view
        if not self._running or view.paused:
            raise ValueError("The menu cannot be opened, because the box is off or paused.")
        if view.menu:
            return
        if view.phase in ("ask", "confirm") or view.offer:
            raise ValueError("The box is asking a question. Answer it with tap() or hold() first.")
        if view.idle >= idle.DARK:
            self.tap()  # The press that wakes the box does nothing else.
        self.hold()

    def _leave_the_menu(self, answer: bool = True) -> None:
        """Leave the menu. With `answer`, say no if it offers to start again with new rules."""
        while self._running and (menu := self._service.view.menu):
            if menu.pointer and BACK in menu.page.choices:
                self._point_at(BACK, "Back")
            elif menu.pointer:
                self.hold()  # Holds step the pointer past the last choice, to none.
                continue
            self.tap()
        if answer and self._service.view.phase == "confirm":
            self.hold()

    def _pick(self, label: str) -> Choice:
        """Walk to the label and take it. The route is found afresh on each page."""
        while True:
            route = route_to(label, self._menu(label).page, self._service.referee.game)
            self._point_at(route.numbers[0], label)
            for _ in range(route.taps if len(route.numbers) == 1 else 1):
                self.tap()
            if (menu := self._service.view.menu) and (refusal := refusal_on(menu.page)):
                raise ValueError(f"{label!r} is refused: {refusal}.")
            if len(route.numbers) == 1:
                return route.choices[0]

    def _menu(self, label: str) -> MenuView:
        if not (self._running and (menu := self._service.view.menu)):
            raise ValueError(f"{label!r} cannot be reached, because the menu is no longer open.")
        return menu

    def _point_at(self, number: int, label: str) -> None:
        """Point by moving the lid and moving it back.

        Holds step the pointer instead if that lid is missing or broken, and in the lid test, where
        a lid that moves is only being tested.
        """
        menu, game = self._menu(label), self._service.referee.game
        is_usable = number in game.rules.lids - game.broken and menu.page.id != "lid-test"
        if is_usable and menu.pointer != number:
            self._move((number,), down=number not in menu.down)
            self._move((number,), down=number in menu.down)
        for _ in range(len(menu.page.choices) + 2):
            if self._menu(label).pointer == number:
                return
            self.hold()
        raise ValueError(f"{label!r} is refused: the pointer passes over it.")

    def _settle(self) -> None:
        self.wait((self._samples + 1) * POLL_SECONDS)
        while self._running and (self._service.is_dropping_taps or self._service.is_forecasting):
            self.wait(POLL_SECONDS)

    def _wake(self) -> None:
        """Tick once for a request from the pages, since no time is passing to get it done."""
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
