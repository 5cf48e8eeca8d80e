import math

POLL_SECONDS = 0.01


def samples_for(debounce_ms: int) -> int:
    """Return how many equal samples in a row span the debounce time."""
    return math.ceil(debounce_ms / (1000 * POLL_SECONDS)) + 1


class Debouncer:
    """A level is accepted once enough samples agree. Time alone would trust a stalled poll."""

    def __init__(self, level: bool, samples: int) -> None:
        self.level = level
        self._samples = samples
        self._run = 0

    def feed(self, sample: bool) -> bool:
        self._run = 0 if sample == self.level else self._run + 1
        if self._run >= self._samples:
            self.level, self._run = sample, 0
        return self.level
