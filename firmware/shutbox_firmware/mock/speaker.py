"""This mock speaker records the calls that it is given."""

from collections import deque

from shutbox.referee.view import Fault
from shutbox.wording import faults
from shutbox.wording.calls import Call


class MockSpeaker:
    def __init__(self, max_calls: int | None = None, seconds_a_letter: float = 0.0) -> None:
        self.calls: deque[tuple[int, Call]] = deque(maxlen=max_calls)  # They count from 1.
        self.plugged = True
        self.seconds_a_call = 0.0
        self._seconds_a_letter = seconds_a_letter
        self._ends_at = 0.0

    def fault(self) -> Fault | None:
        return None if self.plugged else faults.NO_SPEAKER

    def get_ready(self, language: str) -> None:
        pass

    def speak(self, call: Call, language: str, now: float) -> None:
        if self.plugged:
            self.calls.append((self.calls[-1][0] + 1 if self.calls else 1, call))
            self._ends_at = now + self.seconds_a_call + self._seconds_a_letter * len(call.text)

    def is_speaking(self, now: float) -> bool:
        return now < self._ends_at

    def close(self) -> None:
        self._ends_at = 0.0
