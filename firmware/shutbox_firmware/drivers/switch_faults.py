"""Notices a button that is stuck down, and lids that chatter."""

from collections import defaultdict, deque

from shutbox.moves import NO_LIDS, Lids
from shutbox.referee.view import Fault

_STUCK_SECONDS = 15.0
_BURST, _BURST_SECONDS = 20, 2.0  # faster than a hand
_MARATHON = 120  # longer than a hand, with nothing else moving
_QUIET_SECONDS = 10.0


class SwitchFaults:
    def __init__(self) -> None:
        self.chattering = NO_LIDS
        self._raw: Lids | None = None
        self._changes: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=_BURST))
        self._alone, self._run = NO_LIDS, 0
        self._pressed_at: float | None = None

    def watch(self, now: float, raw: Lids, pressed: bool) -> None:
        """`raw` is the lids that read shut in this poll, before the debounce."""
        if not pressed:
            self._pressed_at = None
        elif self._pressed_at is None:
            self._pressed_at, self._run = now, 0
        moved, self._raw = raw ^ (raw if self._raw is None else self._raw), raw
        if moved:
            self._alone, self._run = moved, self._run + 1 if moved == self._alone else 1
        for lid in moved:
            changes = self._changes[lid]
            changes.append(now)
            burst = len(changes) == _BURST and now - changes[0] <= _BURST_SECONDS
            if burst or self._run >= _MARATHON:
                self.chattering |= {lid}
        for lid in self.chattering:
            if now - self._changes[lid][-1] >= _QUIET_SECONDS:
                self.chattering -= {lid}

    def faults(self, now: float, broken: Lids) -> list[Fault]:
        faults = []
        if self._pressed_at is not None and now >= self._pressed_at + _STUCK_SECONDS:
            faults.append(
                Fault("Button stuck", "The button is stuck down. Free it, or check its wires.")
            )
        for lid in sorted(self.chattering - broken):
            advice = "Check its wires and magnet, or mark it broken in the lid test."
            faults.append(Fault(f"Lid {lid} chatters", f"Lid {lid} chatters. {advice}"))
        for lid in sorted(broken):
            sentence = f"Lid {lid} is marked broken, and is taken on trust."
            faults.append(Fault(f"Lid {lid} is on trust", sentence, urgent=False))
        return faults
