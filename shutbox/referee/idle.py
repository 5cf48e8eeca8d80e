"""What happens as a box is left alone, in minutes since it was last touched."""

DIM = 2
ASK = 10
DARK = 20


class IdleClock:
    def __init__(self) -> None:
        self.minutes = 0  # it stops at DARK
        self._touched_at: float | None = None

    def keep_time(self, now: float, touched: bool) -> None:
        if touched or self._touched_at is None:
            self._touched_at = now
        self.minutes = min(DARK, int(now - self._touched_at) // 60)
