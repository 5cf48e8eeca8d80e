"""This module detects a button that is stuck down, and lids that chatter."""

from collections import defaultdict, deque

from shutbox.moves import NO_LIDS
from shutbox.referee.view import Fault
from shutbox.variants import Lids
from shutbox.wording import faults

_STUCK_SECONDS = 15.0
_BURST_CHANGES, _BURST_SECONDS = 20, 2.0  # No hand flips a lid this fast.
_MAX_REPEATS = 120  # No hand flips one lid this often while nothing else moves.
_QUIET_SECONDS = 10.0


class SwitchFaults:
    def __init__(self) -> None:
        self.chattering = NO_LIDS
        self._raw: Lids | None = None
        self._changes: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=_BURST_CHANGES))
        self._last_moved, self._repeats = NO_LIDS, 0
        self._pressed_at: float | None = None

    def watch(self, now: float, raw: Lids, pressed: bool) -> None:
        """Take one poll's sample. `raw` has the lids that read shut before the debounce."""
        if not pressed:
            self._pressed_at = None
        elif self._pressed_at is None:
            self._pressed_at, self._repeats = now, 0
        moved, self._raw = raw ^ (raw if self._raw is None else self._raw), raw
        if moved:
            self._repeats = self._repeats + 1 if moved == self._last_moved else 1
            self._last_moved = moved
        for lid in moved:
            changes = self._changes[lid]
            changes.append(now)
            burst = len(changes) == _BURST_CHANGES and now - changes[0] <= _BURST_SECONDS
            if burst or self._repeats >= _MAX_REPEATS:
                self.chattering |= {lid}
        for lid in self.chattering:
            if now - self._changes[lid][-1] >= _QUIET_SECONDS:
                self.chattering -= {lid}

    def faults(self, now: float, broken: Lids) -> list[Fault]:
        is_stuck = self._pressed_at is not None and now >= self._pressed_at + _STUCK_SECONDS
        return [
            *([faults.BUTTON_STUCK] if is_stuck else []),
            *(faults.LID_CHATTERS.about(lid=lid) for lid in sorted(self.chattering - broken)),
            *(faults.LID_ON_TRUST.about(lid=lid) for lid in sorted(broken)),
        ]
