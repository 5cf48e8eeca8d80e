"""The Pi's own speaker, with the real espeak-ng."""

import subprocess
import time
from contextlib import closing

import pytest

from shutbox.wording.calls import Call
from shutbox.wording.faults import sentence_of
from shutbox.wording.words import ENGLISH
from shutbox_firmware.device.speaker import EspeakSpeaker
from shutbox_firmware.settings import languages
from shutbox_firmware.settings.sections import SpeakerSettings
from sound_cards import fit_a_speaker, unplug_the_speaker


@pytest.fixture
def speaker(program, tmp_path, monkeypatch):
    program("espeak-ng")
    fit_a_speaker(tmp_path, monkeypatch)
    with closing(EspeakSpeaker(SpeakerSettings())) as made:
        yield made


def until(is_so):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def say(speaker, text, language="en"):
    """Returns what is then wrong."""
    speaker.speak(Call(text), language, 0)
    until(lambda: not speaker.is_speaking(0))
    return sentence_of(speaker.fault(), ENGLISH) if speaker.fault() else ""


def sound_of(text, language="en"):
    return subprocess.check_output(["espeak-ng", "-v", language, "--stdout", "--", text])


@pytest.mark.parametrize("language", languages.tags())
def test_each_language_reaches_the_usb_speaker_and_not_the_pis_own(speaker, tmp_path, language):
    speaker.get_ready("en")
    assert say(speaker, "Zoë 12.", language) == ""
    assert (tmp_path / "sound").read_bytes() == sound_of("Zoë 12.", language)
    assert "--device=plughw:3,0" in (tmp_path / "arguments").read_text()


def test_a_name_that_looks_like_an_option_is_spoken(speaker, tmp_path):
    text = f"-w {tmp_path}/written; $(exit)"
    assert say(speaker, text) == ""
    assert (tmp_path / "sound").read_bytes() == sound_of(text)
    assert not (tmp_path / "written").exists()


def test_a_new_call_ends_the_one_that_is_playing(speaker, tmp_path):
    (tmp_path / "slow").touch()
    speaker.speak(Call("One."), "en", 0)
    until((tmp_path / "sound").exists)
    assert speaker.is_speaking(0)
    first = speaker._processes
    speaker.speak(Call("Two."), "en", 0)
    assert all(process.returncode is not None for process in first)
    until(lambda: (tmp_path / "sound").read_bytes() == sound_of("Two."))
    assert speaker.fault() is None


def test_a_card_that_hangs_is_given_up_on(speaker, tmp_path):
    (tmp_path / "slow").touch()
    speaker.speak(Call("Ann scores 12.", must_be_heard=True), "en", 0)
    assert (speaker.is_speaking(5), speaker.is_speaking(60)) == (True, False)
    assert sentence_of(speaker.fault(), ENGLISH) == "The speaker does not play (timed out)."


def test_a_speaker_that_is_pulled_out_is_missed(speaker, tmp_path):
    unplug_the_speaker(tmp_path)
    assert say(speaker, "One.").startswith("No speaker")


def test_a_voice_that_espeak_lacks_is_named_until_a_call_is_heard(speaker, tmp_path):
    assert "voice does not exist" in say(speaker, "One.", "xx")
    assert say(speaker, "One.") == ""


def test_a_device_that_alsa_does_not_have_is_named(program):
    program("espeak-ng")
    program("aplay")
    with closing(EspeakSpeaker(SpeakerSettings(device="plughw:Nothing"))) as speaker:
        assert say(speaker, "One.").startswith("The speaker does not play (audio open error")


def test_a_missing_package_is_named(speaker, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert say(speaker, "One.").startswith("espeak-ng is not installed")
