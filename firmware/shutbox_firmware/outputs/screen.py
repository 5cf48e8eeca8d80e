"""Keeps the panel showing the newest scene, through loose wires and idle hours."""

import contextlib
import errno

from luma.core.error import DeviceNotFoundError
from PIL import ImageChops

from shutbox.referee import idle
from shutbox.referee.view import Fault, View
from shutbox.wording.scene import Scene
from shutbox.wording.scenes import scene_for
from shutbox_firmware.drivers.panel import BUS_ERRORS, Panel
from shutbox_firmware.outputs.canvas import Canvas
from shutbox_firmware.outputs.layout import frame_at, paint
from shutbox_firmware.settings.sections import Display
from shutbox_firmware.workers.worker import NEVER, Worker

_CHECK_SECONDS = 2.0
_SHIFTS = ((1, 1), (0, 1), (1, 0), (0, 0))


class ScreenWorker(Worker):
    name = "screen"

    def __init__(self, settings: Display, panel: Panel) -> None:
        super().__init__()
        self.fault: Fault | None = None
        self._settings = settings
        self._panel = panel
        self._newest: View | tuple[Scene, int] | None = None
        self._scene, self._scene_since = Scene(), 0.0
        self._shown: tuple[Scene, tuple[int, int], int] | None = None
        self._check_at = 0.0

    def post(self, view: View | tuple[Scene, int]) -> None:
        """A view, or else a scene and its idle minutes."""
        self._newest = view
        self.mail.set()

    def step(self, now: float) -> float:
        newest = self._newest
        if newest is None or self._settings.type == "none":
            return NEVER
        if self.fault and now < self._check_at:
            return self._check_at - now
        scene, minutes = (scene_for(newest), newest.idle) if isinstance(newest, View) else newest
        if minutes >= idle.DARK:
            scene = Scene()
        if scene != self._scene:
            self._scene, self._scene_since = scene, now
        frame, delay = frame_at(scene, now - self._scene_since)
        try:
            if now >= self._check_at:
                self._check_at = now + _CHECK_SECONDS
                if not self._panel.is_as_we_left_it():
                    self._shown = None
            if (scene, frame, minutes) != self._shown:
                self._shown = None
                self._draw(scene, frame, minutes)
                self._shown, self.fault = (scene, frame, minutes), None
        except BUS_ERRORS as error:
            self.fault = Fault("No display", self._explain(error))
            self._shown, self._check_at = None, now + _CHECK_SECONDS
        return min(delay, self._check_at - now)

    def _draw(self, scene: Scene, frame: tuple[int, int], minutes: int) -> None:
        canvas = Canvas()
        paint(canvas, scene, *frame)
        if minutes < idle.DIM:
            self._panel.show(canvas.image)
        else:
            shift = _SHIFTS[(minutes - idle.DIM) % len(_SHIFTS)]
            self._panel.show(ImageChops.offset(canvas.image, *shift), dim=True)

    def _explain(self, error: Exception) -> str:
        code = None if isinstance(error, DeviceNotFoundError) else getattr(error, "errno", None)
        if code == errno.ENOENT:
            return "No display: I2C is off. Run 'sudo raspi-config nonint do_i2c 0'."
        if code in (errno.EACCES, errno.EPERM):
            return "No display: no permission to use the I2C bus. Join the i2c group."
        return f"No display answers at {self._settings.address:#04x}. Check its four wires."

    def drop(self) -> None:
        pass

    def close(self) -> None:
        with contextlib.suppress(*BUS_ERRORS):
            self._panel.close()
