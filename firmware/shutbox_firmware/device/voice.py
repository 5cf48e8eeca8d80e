"""The voice speaks one call at a time. A new call interrupts any but a score or a result."""

from collections import deque
from typing import Protocol

from shutbox.referee.view import Fault, View
from shutbox.wording import calls, faults
from shutbox.wording.calls import Call, Caller
from shutbox.wording.words import TAG, Words
from shutbox_firmware.workers.worker import NEVER, Worker

_SPEAKING_POLL_SECONDS = 0.05  # The end of a call is polled for this often.
_CHECK_SECONDS = 2.0


class Speaker(Protocol):
    def fault(self) -> Fault | None: ...

    def get_ready(self, language: str) -> None:
        """Prepare for the next call, so that it starts sooner."""

    def speak(self, call: Call, language: str, now: float) -> None:
        """Start a call, interrupting any that is playing."""

    def is_speaking(self, now: float) -> bool: ...

    def close(self) -> None: ...


class VoiceWorker(Worker):
    crash_fault = faults.VOICE_FAILED

    def __init__(self, speaker: Speaker) -> None:
        super().__init__()
        self._speaker = speaker
        self._caller: Caller | None = None  # There is none while the voice is off.
        self._changes: deque[tuple[View | None, View, Words]] = deque()
        self._waiting: list[Call] = []
        self._must_finish = False  # This is set if the current call may not be interrupted.
        self._language = ""
        self._is_speaking = False

    @property
    def is_busy(self) -> bool:
        """Return whether anything is being said, or is still to be."""
        return bool(self._changes or self._waiting or self._is_speaking) and not self.crash

    def post(self, before: View | None, view: View, say: Words) -> None:
        if view.options.voice or (before and before.options.voice):
            self._changes.append((before, view, say))
            self.mail.set()

    def step(self, now: float) -> float:
        while self._changes:
            if new_calls := self._calls_for(*self._changes.popleft()):
                self._waiting = [call for call in self._waiting if call.must_be_heard] + new_calls
        has_spoken = self._speak_waiting_calls(now)
        is_busy = self._is_speaking = self._speaker.is_speaking(now)
        if not (self._caller or is_busy):
            self.close()
            return NEVER
        # On a Pi Zero's one core, preparing would delay the call that has just started.
        if not has_spoken:
            self._speaker.get_ready(self._language)
        self.fault = self._speaker.fault()
        return _SPEAKING_POLL_SECONDS if is_busy else _CHECK_SECONDS

    def _calls_for(self, before: View | None, view: View, say: Words) -> list[Call]:
        self._language = say(TAG)
        if not view.options.voice:
            self._caller = None
            return [calls.switched_to(False, say)]
        self._caller = self._caller or Caller()
        if before and not before.options.voice:
            return [calls.switched_to(True, say), *self._caller.calls_for(None, view, say)]
        if before and _must_start_over(before, view):
            before = None
        return self._caller.calls_for(before, view, say)

    def _speak_waiting_calls(self, now: float) -> bool:
        has_spoken = False
        while self._waiting and not (self._must_finish and self._speaker.is_speaking(now)):
            call = self._waiting.pop(0)
            self._speaker.speak(call, self._language, now)
            self._must_finish, has_spoken = call.must_be_heard, True
        return has_spoken

    def close(self) -> None:
        self._speaker.close()
        self.fault = None


def _must_start_over(before: View, view: View) -> bool:
    """Return whether the earlier calls had no speaker, or were in another language."""
    has_a_speaker_again = (
        faults.NO_SPEAKER in before.faults and faults.NO_SPEAKER not in view.faults
    )
    return has_a_speaker_again or before.options.language != view.options.language
