"""What happens as a box is left alone, in minutes since it was last touched."""

DIM = 2
ASK = 10
DARK = 20

BEAT_SECONDS = 4  # for which each picture of how to play is shown


class IdleClock:
    def __init__(self) -> None:
        self.minutes = 0  # it stops at DARK
        self.beats = 0  # none once the screen has dimmed, so that a box at rest draws nothing
        self._touched_at: float | None = None

    def keep_time(self, now: float, touched: bool) -> None:
        if touched or self._touched_at is None:
            self._touched_at = now
        seconds = int(now - self._touched_at)
        self.minutes = min(DARK, seconds // 60)
        self.beats = seconds // BEAT_SECONDS if self.minutes < DIM else 0
