"""When the names that guests gave are forgotten: after four idle hours, or with the evening."""

import math
import time

from shutbox_firmware.store.history import end_of_the_evening

IDLE_SECONDS = 4 * 3600


class Lapse:
    """It goes by the date, which runs on while the box is off, and by the loop's own clock too,
    which is right even when the date is not."""

    def __init__(self, last_saved: float) -> None:
        self._by_the_date = _due_after(last_saved)
        self._by_the_loop: float | None = None

    def put_off(self, now: float) -> None:
        self._by_the_date, self._by_the_loop = _due_after(time.time()), now + IDLE_SECONDS

    def has_just_come(self, now: float) -> bool:
        self._by_the_loop = self._by_the_loop or now + IDLE_SECONDS
        if now < self._by_the_loop and time.time() < self._by_the_date:
            return False
        self._by_the_date = self._by_the_loop = math.inf
        return True


def _due_after(unix_time: float) -> float:
    return min(unix_time + IDLE_SECONDS, end_of_the_evening(unix_time))
