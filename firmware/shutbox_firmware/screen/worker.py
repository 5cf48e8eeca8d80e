"""Keeps the panel showing the newest view."""

import contextlib
import errno

from luma.core.error import DeviceNotFoundError

from shutbox.view import Fault, View
from shutbox_firmware.hardware.panel import BUS_ERRORS, Panel
from shutbox_firmware.screen.canvas import Canvas
from shutbox_firmware.screen.layout import frame_at, paint
from shutbox_firmware.screen.scene import Scene
from shutbox_firmware.screen.scenes import scene_for
from shutbox_firmware.settings import Display
from shutbox_firmware.worker import NEVER, Worker

_RETRY_SECONDS = 2.0


class ScreenWorker(Worker):
    def __init__(self, settings: Display, panel: Panel) -> None:
        super().__init__()
        self.fault: Fault | None = None
        self._settings = settings
        self._panel = panel
        self._view: View | None = None
        self._scene, self._scene_since = Scene(), 0.0
        self._shown: tuple[Scene, tuple[int, int]] | None = None
        self._retry_at = 0.0

    def post(self, view: View) -> None:
        self._view = view
        self.mail.set()

    def step(self, now: float) -> float:
        if self._view is None or self._settings.type == "none":
            return NEVER
        scene = scene_for(self._view)
        if scene != self._scene:
            self._scene, self._scene_since = scene, now
        if now < self._retry_at:
            return self._retry_at - now
        frame, delay = frame_at(scene, now - self._scene_since)
        if (scene, frame) != self._shown:
            canvas = Canvas()
            paint(canvas, scene, *frame)
            try:
                self._panel.show(canvas.image)
            except BUS_ERRORS as error:
                self.fault = Fault("No display", self._explain(error))
                self._shown, self._retry_at = None, now + _RETRY_SECONDS
                return _RETRY_SECONDS
            self._shown, self.fault = (scene, frame), None
        return delay

    def _explain(self, error: Exception) -> str:
        code = None if isinstance(error, DeviceNotFoundError) else getattr(error, "errno", None)
        if code == errno.ENOENT:
            return "No display: I2C is off. Run 'sudo raspi-config nonint do_i2c 0'."
        if code in (errno.EACCES, errno.EPERM):
            return "No display: no permission to use the I2C bus. Join the i2c group."
        return f"No display answers at {self._settings.address:#04x}. Check its four wires."

    def close(self) -> None:
        with contextlib.suppress(*BUS_ERRORS):
            self._panel.close()
