"""On a Pi, espeak-ng synthesises each call and aplay plays it.

They run as subprocesses, so a crash in either costs one call, and a kill interrupts a call.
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
# Each program maps to its Debian package.
PROGRAMS = {"espeak-ng": "espeak-ng", "aplay": "alsa-utils"}
# This line goes in config.txt. Without no-sdmode it would take GPIO 4, which is lid 1's.
AMPLIFIERS_OVERLAY = "dtoverlay=max98357a,no-sdmode"
# A Pi has these cards whether or not anything is plugged in to them.
_BUILT_IN = re.compile(r"vc4hdmi.*|Headphones|ALSA|b[12]")
_TEXT_IS_UTF_8 = "-b", "1"
_BUFFER_MICROSECONDS = 200_000  # aplay fills this buffer before the first sample.
# These timeouts are far longer than the slowest voice takes.
_START_TIMEOUT, _TIMEOUT_PER_LETTER = 10.0, 1.0
# espeak-ng looks for a sound server even when it only writes the sound out.
_ENVIRONMENT = {"LC_ALL": "C", "PULSE_SERVER": "unix:/dev/null"}


def find_a_speaker(root: Path) -> tuple[str, str] | None:
    """Return the ALSA device and name of the first playback card that is not built in."""
    with contextlib.suppress(OSError):  # With no card at all, the file does not exist.
        listed = (root / "proc/asound/pcm").read_text(errors="replace")
        for card, device in re.findall(r"^(\d+)-(\d+):.*: playback", listed, re.MULTILINE):
            name = (root / f"proc/asound/card{int(card)}/id").read_text(errors="replace").strip()
            if not _BUILT_IN.fullmatch(name):
                return f"plughw:{int(card)},{int(device)}", name
    return None


class EspeakSpeaker:
    def __init__(self, settings: SpeakerSettings) -> None:
        self._settings = settings
        # This is a waiting espeak-ng, and the language that it has loaded.
        self._spare: tuple[str, Popen[bytes]] | None = None
        self._processes: tuple[Popen[bytes], Popen[bytes]] | None = None
        self._deadline = 0.0
        # This comes from the last call that was not interrupted.
        self._failure: Fault | None = None

    def fault(self) -> Fault | None:
        return self._failure if self._device() else faults.NO_SPEAKER

    def get_ready(self, language: str) -> None:
        """Start an espeak-ng ahead of the next call, since it starts more slowly than it speaks."""
        if self._spare and self._spare[0] == language and self._spare[1].poll() is None:
            return
        self._stop_spare()
        volume, speed = str(self._settings.volume), str(self._settings.speed)
        options = *_TEXT_IS_UTF_8, "-v", language.lower(), "-a", volume, "-s", speed
        if synthesiser := self._start("espeak-ng", *options, "--stdin", "--stdout", stdout=PIPE):
            self._spare = language, synthesiser

    def speak(self, call: Call, language: str, now: float) -> None:
        """Start a call. The text goes to stdin, so it cannot be mistaken for an option."""
        self._stop_speaking()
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
            self._processes = synthesiser, player
            seconds = _START_TIMEOUT + _TIMEOUT_PER_LETTER * len(call.text)
            self._deadline = now + seconds
        else:
            _kill(synthesiser)

    def is_speaking(self, now: float) -> bool:
        """Return whether a call is playing.

        One that hangs is killed, or it would block the rest.
        """
        if self._processes and (self._processes[1].poll() is not None or now > self._deadline):
            synthesiser, player = self._processes
            self._processes = None
            synthesiser_error, player_error = _kill(synthesiser), _kill(player)
            self._failure = None
            if synthesiser_error.startswith("Error"):
                self._failure = faults.NO_SYNTHESISER.about(error=synthesiser_error)
            elif player.returncode:
                self._failure = faults.SPEAKER_SILENT.about(error=player_error or "timed out")
        return self._processes is not None

    def close(self) -> None:
        self._stop_speaking()
        self._stop_spare()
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

    def _stop_speaking(self) -> None:
        for process in reversed(self._processes or ()):
            _kill(process)
        self._processes = None

    def _stop_spare(self) -> None:
        if self._spare:
            _kill(self._spare[1])
        self._spare = None


def _kill(process: Popen[bytes]) -> str:
    """Kill the process, and return the last line of its stderr."""
    assert process.stderr
    with process:
        process.kill()
        errors = process.stderr.read().decode(errors="replace").strip().splitlines()
    return re.sub(r"^aplay: \w+:\d+: ", "", errors[-1]).rstrip(".") if errors else ""
