"""The baseline has a gpiozero Button for each switch, whose callbacks redraw through luma.

It has the product's referee and screens, so that only the way of driving them differs.
"""

import queue
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from gpiozero import LED, Button
from luma.core.render import canvas
from luma.oled.device import ssd1306
from PIL import ImageDraw

from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game
from shutbox.referee.referee import Referee
from shutbox.referee.view import View
from shutbox.variants import Dice
from shutbox.wording.phrases import plain
from shutbox.wording.scene import Scene
from shutbox.wording.scenes import scene_for
from shutbox.wording.words import ENGLISH
from shutbox_firmware.device.drawing import canvas as sprites
from shutbox_firmware.device.drawing import glyphs, lettering
from shutbox_firmware.device.drawing.layout import _lids, frame_at, paint
from shutbox_firmware.mock.pins import Wiring
from shutbox_firmware.settings.sections import Settings


class PlainCanvas(sprites.Canvas):
    """This canvas draws text with ImageDraw each time, at the size that the product chooses."""

    def text(
        self,
        text: str,
        left: int,
        right: int,
        baseline: int,
        size: int,
        align: Literal["left", "centre", "right"] = "left",
        height: int | None = None,
    ) -> int:
        text, size = lettering.fit(text, right - left, size, height or baseline)
        x, anchor = {
            "left": (left, "ls"),
            "centre": ((left + right) // 2, "ms"),
            "right": (right, "rs"),
        }[align]
        font = glyphs._font(size)
        ImageDraw.Draw(self.image).text((x, baseline), plain(text), 255, font, anchor)
        return lettering.width_of(text, size)


class WholeFrames:
    """Like luma's transport on a Pi, this sends a frame as 1,034 bytes, with its command."""

    def __init__(self, bus: Any) -> None:
        self._bus = bus

    def command(self, *codes: int) -> None:
        self._bus.write(0x00, list(codes))

    def data(self, values: list[int]) -> None:
        self._bus.write(0x40, values)


def draw(device: Any, scene: Scene, frame: tuple[int, int]) -> None:
    for sprite in sprites.die, sprites.tumbling_die, sprites.lid, sprites.star, _lids:
        sprite.cache_clear()
    page = PlainCanvas()
    paint(page, scene, *frame)
    with canvas(device) as pen:
        pen.bitmap((0, 0), page.image, fill=255)


class Baseline:
    def __init__(
        self,
        settings: Settings,
        wiring: Wiring,
        bus: Any,
        roll: Callable[[int], Dice],
        save: Callable[[], None],
    ) -> None:
        pins, self._save = settings.pins, save
        self.referee = Referee(
            Game.fresh(settings.game, settings.table), frozenset(), roll, BoxFeatures()
        )
        self._device = ssd1306(WholeFrames(bus))
        self._leds = [LED(pin, pin_factory=wiring.factory) for pin in pins.leds]
        self._debounce = pins.debounce_ms / 1000
        self._timers: dict[int, threading.Timer] = {}
        self._edges: queue.Queue[tuple[int, bool]] = queue.Queue()
        self._buttons = [
            Button(pin, pin_factory=wiring.factory) for pin in (pins.button, *pins.lids)
        ]
        for number, button in enumerate(self._buttons):
            button.when_pressed = partial(self._edge, number, True)
            button.when_released = partial(self._edge, number, False)
        threading.Thread(target=self._callbacks, daemon=True).start()

    @property
    def view(self) -> View:
        return self.referee.view

    def _edge(self, number: int, down: bool) -> None:
        """Report an edge once the level has held, as lgpio does. Mock pins ignore bounce_time."""
        if number in self._timers:
            self._timers[number].cancel()
        self._timers[number] = threading.Timer(self._debounce, self._edges.put, [(number, down)])
        self._timers[number].start()

    def _callbacks(self) -> None:
        """Handle the edges in turn on one thread, as lgpio does, and animate between them."""
        referee, down, edge = self.referee, set[int](), None
        shown, scene, since = None, Scene(), 0.0
        while True:
            now, saved = time.monotonic(), referee.game
            if edge:
                (down.add if edge[1] else down.discard)(edge[0])
            referee.step(now, frozenset(down - {0}), 0 in down)
            for lid, led in enumerate(self._leds, 1):
                led.value = lid in referee.view.lit | referee.view.blinking
            if referee.game is not saved:
                self._save()
            if scene_for(referee.view, ENGLISH) != scene:
                scene, since = scene_for(referee.view, ENGLISH), now
            frame, delay = frame_at(scene, now - since)
            if (scene, frame) != shown:
                draw(self._device, scene, frame)
                shown = scene, frame
            delay = min(delay, 3600 if referee.takes_taps else 0.1) - (time.monotonic() - now)
            try:
                edge = self._edges.get(timeout=max(0.0, delay))
            except queue.Empty:
                edge = None
