"""The voice on a Pi: espeak-ng makes the sound of each call, and aplay gives it to ALSA.

They are programs of their own, so a crash in either costs one call, and cutting off is a kill.
"""

import contextlib
import os
import re
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

from shutbox.referee.view import Fault
from shutbox.wording import faults
from shutbox.wording.calls import Call
from shutbox_firmware.settings.sections import SpeakerSettings

ROOT = Path("/")
PROGRAMS = {"espeak-ng": "espeak-ng", "aplay": "alsa-utils"}  # and Debian's package of each
# For config.txt. Without no-sdmode it would take GPIO 4, which is lid 1's.
AMPLIFIERS_OVERLAY = "dtoverlay=max98357a,no-sdmode"
# A Pi has these cards whether or not anything is plugged in to them.
_BUILT_IN = re.compile(r"vc4hdmi.*|Headphones|ALSA|b[12]")
_TEXT_IS_UTF_8 = "-b", "1"
_BUFFER_MICROSECONDS = 200_000  # aplay fills it before the first sample
_MOST_SECONDS_TO_START, _MOST_SECONDS_A_LETTER = 10.0, 1.0  # far more than the slowest voice takes
# espeak-ng looks for a sound server even when it only writes the sound out.
_ENVIRONMENT = {"LC_ALL": "C", "PULSE_SERVER": "unix:/dev/null"}


def find_a_speaker(root: Path) -> tuple[str, str] | None:
    """The ALSA device and the name of the first card that can play, and is not the Pi's own."""
    with contextlib.suppress(OSError):  # with no card at all, there is no such file
        listed = (root / "proc/asound/pcm").read_text(errors="replace")
        for card, device in re.findall(r"^(\d+)-(\d+):.*: playback", listed, re.MULTILINE):
            name = (root / f"proc/asound/card{int(card)}/id").read_text(errors="replace").strip()
            if not _BUILT_IN.fullmatch(name):
                return f"plughw:{int(card)},{int(device)}", name
    return None


class EspeakSpeaker:
    def __init__(self, settings: SpeakerSettings) -> None:
        self._settings = settings
        self._spare: tuple[str, Popen[bytes]] | None = None  # with the voice that it has loaded
        self._at_work: tuple[Popen[bytes], Popen[bytes]] | None = None
        self._give_up_at = 0.0
        self._failure: Fault | None = None  # of the last call that was not cut off

    def fault(self) -> Fault | None:
        return self._failure if self._device() else faults.NO_SPEAKER

    def get_ready(self, language: str) -> None:
        """espeak-ng takes longer to start than to speak, so one is kept waiting for its text."""
        if self._spare and self._spare[0] == language and self._spare[1].poll() is None:
            return
        self._dismiss_the_spare()
        volume, speed = str(self._settings.volume), str(self._settings.speed)
        options = *_TEXT_IS_UTF_8, "-v", language.lower(), "-a", volume, "-s", speed
        if synthesiser := self._start("espeak-ng", *options, "--stdin", "--stdout", stdout=PIPE):
            self._spare = language, synthesiser

    def speak(self, call: Call, language: str, now: float) -> None:
        """The text goes to its input, so no part of it can be taken for an option."""
        self._hush()
        self.get_ready(language)
        if not (self._spare and (device := self._device())):
            return
        synthesiser, self._spare = self._spare[1], None
        assert synthesiser.stdin and synthesiser.stdout
        with contextlib.suppress(BrokenPipeError), synthesiser.stdin as text:
            text.write(f"{call.text}\n".encode(errors="replace"))
        options = "--quiet", f"--buffer-time={_BUFFER_MICROSECONDS}", f"--device={device}"
        with synthesiser.stdout as sound:
            player = self._start("aplay", *options, stdin=sound.fileno())
        if player:
            self._at_work = synthesiser, player
            seconds = _MOST_SECONDS_TO_START + _MOST_SECONDS_A_LETTER * len(call.text)
            self._give_up_at = now + seconds
        else:
            _end(synthesiser)

    def is_speaking(self, now: float) -> bool:
        """A card that hangs is given up on, or a score would hold up every call after it."""
        if self._at_work and (self._at_work[1].poll() is not None or now > self._give_up_at):
            synthesiser, player = self._at_work
            self._at_work = None
            of_the_voice, of_the_speaker = _end(synthesiser), _end(player)
            self._failure = None
            if of_the_voice.startswith("Error"):
                self._failure = faults.NO_SYNTHESISER.about(error=of_the_voice)
            elif player.returncode:
                self._failure = faults.SPEAKER_SILENT.about(error=of_the_speaker or "timed out")
        return self._at_work is not None

    def close(self) -> None:
        self._hush()
        self._dismiss_the_spare()
        self._failure = None

    def _device(self) -> str | None:
        if self._settings.device:
            return self._settings.device
        found = find_a_speaker(ROOT)
        return found[0] if found else None

    def _start(
        self, program: str, *options: str, stdin: int = PIPE, stdout: int = DEVNULL
    ) -> Popen[bytes] | None:
        command, environment = [program, *options], os.environ | _ENVIRONMENT
        try:
            return Popen(command, stdin=stdin, stdout=stdout, stderr=PIPE, env=environment)
        except FileNotFoundError:
            self._failure = faults.VOICE_MISSING.about(detail=PROGRAMS[program])
            return None

    def _hush(self) -> None:
        for process in reversed(self._at_work or ()):
            _end(process)
        self._at_work = None

    def _dismiss_the_spare(self) -> None:
        if self._spare:
            _end(self._spare[1])
        self._spare = None


def _end(process: Popen[bytes]) -> str:
    """Returns the last thing that it complained of."""
    assert process.stderr
    with process:
        process.kill()
        complaints = process.stderr.read().decode(errors="replace").strip().splitlines()
    return re.sub(r"^aplay: \w+:\d+: ", "", complaints[-1]).rstrip(".") if complaints else ""
