"""A builder follows the self-test on a box that is not wired as its settings say."""

import re

import pytest

from shutbox.play.options import Options
from shutbox_firmware.device.drawing.canvas import Canvas
from shutbox_firmware.device.drawing.layout import paint
from shutbox_firmware.install import selftest
from shutbox_firmware.mock.oled import MockBus
from shutbox_firmware.mock.pins import Wiring
from shutbox_firmware.settings.file import load_settings
from shutbox_firmware.settings.sections import Settings
from sound_cards import fit_a_speaker, unplug_the_speaker


class Builder:
    def __init__(self, built, dead=()):
        self.built, self.dead = built, dead
        self.wiring, self.bus = Wiring(built.pins), MockBus(built.display)
        self.said, self.hands = [], []

    def read(self, *lines, sep=" "):
        self.said.append(sep.join(lines))
        if lid := re.match(r"Shut lid (\d+)", self.said[-1]):
            if int(lid[1]) not in self.dead:
                self.hands = [lambda down: self.wiring.set_lid(int(lid[1]), down), 12]
        elif "Press the button" in self.said[-1]:
            self.hands = [self.wiring.set_button, 12]

    def sleep(self, _):
        if self.hands:
            self.hands[1] -= 1
            self.hands[0](self.hands[1] > 0)

    def answer(self, question):
        lit = {n for n, pin in self.wiring.leds.items() if pin.state and n not in self.dead}
        if "LEDs are lit" in question:
            return " ".join(map(str, self.built.pins.inverted_leds))
        if "Which LED" in question:
            return " ".join(map(str, lit)) or "0"
        if "tone" in question:
            return "y" if self.wiring.buzzer.frequency else "n"
        if "panel" in question:
            card = Canvas()
            paint(card, selftest._TEST_CARD)
            seen = self.bus.panel.image().rotate(self.built.display.rotation)
            views = {seen.tobytes(): "y", seen.rotate(180).tobytes(): "u"}
            return views.get(card.image.tobytes(), "s")
        return ""


@pytest.fixture
def follow(monkeypatch, settings_file, tmp_path):
    monkeypatch.setattr(selftest.speaker, "ROOT", tmp_path)  # not this computer's sound cards

    def run(wired_as="", settings=None, **trouble):
        builder = Builder(load_settings(settings_file(wired_as)), **trouble)
        monkeypatch.setattr(selftest, "print", builder.read, raising=False)
        monkeypatch.setattr(selftest, "input", builder.answer, raising=False)
        monkeypatch.setattr(selftest.time, "sleep", builder.sleep)
        test = selftest.SelfTest(
            settings or Settings(), builder.wiring.factory, lambda _: builder.bus
        )
        return test.run(), "\n".join(builder.said), builder.built

    return run


@pytest.mark.parametrize("tiles", [9, 12])
def test_a_good_box_passes(follow, settings_file, tiles):
    text = f"[game]\ntiles = {tiles}"
    passed, said, _ = follow(text, load_settings(settings_file(text)))
    assert passed is True
    assert said.endswith("All is well.") is True


def test_it_prints_the_settings_that_put_swapped_and_inverted_wires_right(follow, settings_file):
    passed, said, built = follow("""
        [pins]
        lids = [17, 4, 27, 22, 10, 9, 11, 5, 13]
        button = 6
        leds = [18, 23, 25, 12, 24, 16, 20, 21, 26]
        inverted_lids = [2, 7]
        inverted_button = true
        inverted_leds = [3]
        [display]
        type = "sh1106"
        address = 0x3D
        rotation = 180
    """)
    printed = said.partition("lines there:")[2]
    assert passed is False
    assert load_settings(settings_file(printed)) == built
    assert follow(printed, built)[0]


def test_a_dead_lid_and_led_are_named(follow):
    passed, said, _ = follow(dead=[4])
    assert passed is False
    assert "[pins]" not in said
    assert "lid 4 was not seen" in said
    assert "LED 4 did not answer" in said


def test_a_speaker_is_tried_in_the_boxs_language(follow, program, tmp_path, monkeypatch):
    program("espeak-ng")
    fit_a_speaker(tmp_path, monkeypatch)
    settings = Settings(table=Options(voice=True, language="fr"))
    assert follow(settings=settings)[0]
    assert len((tmp_path / "sound").read_bytes()) > 10_000

    unplug_the_speaker(tmp_path)
    passed, said, _ = follow(settings=settings)
    assert (passed, "PROBLEM: No speaker" in said) == (False, True)
