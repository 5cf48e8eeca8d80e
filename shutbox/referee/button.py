"""Turn the settled level of the button into taps and holds."""

from typing import Literal

HOLD_SECONDS = 3.0
SHORT_HOLD_SECONDS = 1.0  # This is a hold in the menu or at a question, where it does no harm.


class Button:
    def __init__(self) -> None:
        self.pressed_at = 0.0
        self.live = False  # This is true while the button is down and letting go would be a tap.
        self._down = True  # A button that is already down at start-up counts for nothing.

    def read(self, now: float, down: bool, hold_seconds: float) -> Literal["tap", "hold"] | None:
        was_down, self._down = self._down, down
        if down and not was_down:
            self.pressed_at, self.live = now, True
        elif self.live and now >= self.pressed_at + hold_seconds:
            self.live = False
            return "hold"
        elif self.live and not down:
            self.live = False
            return "tap"
        return None
