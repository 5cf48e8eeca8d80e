"""`shutbox selftest` walks a builder through the wiring, and prints the settings that fit it."""

import contextlib
import re
import time
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from gpiozero import Factory

from shutbox.moves import NO_LIDS
from shutbox.variants import Lids
from shutbox.wording.calls import switched_to
from shutbox.wording.faults import sentence_of
from shutbox.wording.phrases import listed
from shutbox.wording.scene import Scene
from shutbox.wording.words import ENGLISH
from shutbox_firmware.device import speaker
from shutbox_firmware.device.board import Board
from shutbox_firmware.device.debounce import POLL_SECONDS
from shutbox_firmware.device.drawing.canvas import Canvas
from shutbox_firmware.device.drawing.layout import paint
from shutbox_firmware.device.panel import BUS_ERRORS, Bus, Panel, addresses_that_answer
from shutbox_firmware.settings.file import toml_line
from shutbox_firmware.settings.languages import words_for
from shutbox_firmware.settings.sections import Display, Settings

_TIMEOUT_SECONDS = 20
_BUTTON = 0  # The lids are numbered from 1.
_TEST_CARD = Scene(title="This way up", dice=(5, 6), lines=("Panel\ntest",), lids=("up",) * 9)


class SelfTest:
    def __init__(
        self, settings: Settings, factory: Factory, open_bus: Callable[[int], Bus]
    ) -> None:
        self._settings = settings
        self._open_bus = open_bus
        self._lids = range(1, settings.game.tiles + 1)
        as_wired = replace(settings.pins, inverted_lids=(), inverted_button=False, inverted_leds=())
        self._board = Board(as_wired, factory)
        self._problems: list[str] = []
        self._fixes: dict[str, dict[str, Any]] = {"pins": {}, "display": {}}

    def run(self, only: str | None = None) -> bool:
        """Run the stages, and return True if everything works with the settings as they are."""
        stages = {
            "switches": self._switches,
            "leds": self._leds,
            "buzzer": self._buzzer,
            "panel": self._panel,
        }
        if only == "speaker" or self._settings.table.voice or speaker.find_a_speaker(speaker.ROOT):
            stages["speaker"] = self._speaker
        with contextlib.closing(self._board):
            for name, stage in stages.items():
                if only in (None, name):
                    stage()
        print(*(f"\nPROBLEM: {problem}" for problem in self._problems), sep="")
        fixes = {section: keys for section, keys in self._fixes.items() if keys}
        if fixes:
            print("Put these in the settings file, in place of any such lines there:")
        for section, keys in fixes.items():
            print(f"\n[{section}]", *(toml_line(*pair) for pair in keys.items()), sep="\n")
        if passed := not (fixes or self._problems):
            print("All is well.")
        return passed

    def _suggest(self, section: str, **keys: Any) -> None:
        now = getattr(self._settings, section)
        self._fixes[section] |= {k: v for k, v in keys.items() if v != getattr(now, k)}

    def _low_inputs(self) -> Lids:
        time.sleep(POLL_SECONDS)
        lids, button = self._board.poll()
        return lids | {_BUTTON} if button else lids

    def _wait_for(self, wanted: Callable[[Lids], bool]) -> Lids | None:
        polls = (self._low_inputs() for _ in range(round(_TIMEOUT_SECONDS / POLL_SECONDS)))
        return next(filter(wanted, polls), None)

    def _switches(self) -> None:
        input("Lift every lid, leave the button alone, and press Enter. ")
        rest = [self._low_inputs() for _ in range(30)][-1]
        inputs: dict[int, int] = {}  # This maps each switch to the input that it moved.
        for switch in *self._lids, _BUTTON:
            name = f"lid {switch}" if switch else "the button"
            print(f"Shut {name}, then lift it." if switch else "Press the button, then let go.")
            low = self._wait_for(rest.__ne__)
            if low is None:
                self._problems.append(f"{name} was not seen. Check its wire, sensor and magnet.")
                continue
            moved = low ^ rest
            if len(moved) > 1 or min(moved) in inputs.values():
                self._problems.append(f"{name} moves another's input. Look for a solder bridge.")
            else:
                inputs[switch] = min(moved)
            if self._wait_for(rest.__eq__) is None:
                self._problems.append(f"{name} did not come back. Is it sticking?")
                rest = self._low_inputs()
        pins = self._settings.pins
        numbers = dict(enumerate((pins.button, *pins.lids)))
        order = _completed(inputs, numbers)
        was_inverted = {*pins.inverted_lids, *([_BUTTON] if pins.inverted_button else [])}
        inverted = {s for s in inputs if inputs[s] in rest} | (was_inverted - inputs.keys())
        self._suggest(
            "pins",
            lids=tuple(numbers[order[lid]] for lid in self._lids),
            button=numbers[order[_BUTTON]],
            inverted_lids=tuple(sorted(inverted - {_BUTTON})),
            inverted_button=_BUTTON in inverted,
        )

    def _leds(self) -> None:
        inverted = _ask_lids("Which LEDs are lit? Type their lids, or Enter for none: ", self._lids)
        outputs: dict[int, int] = {}  # This maps each lid to the output that changed its LED.
        for output in self._lids:
            self._board.light(frozenset([output]))
            change = f"differs from {listed(inverted)} lit" if inverted else "is lit"
            question = f"Which LED {change}? Enter for {output}, or 0 for none: "
            seen = (_ask_lids(question, range(len(self._lids) + 1)) or {output}) - {0}
            self._board.light(NO_LIDS)
            if len(seen) > 1:
                self._problems.append(f"LEDs {listed(seen)} light together. Look for a bridge.")
            elif seen:
                outputs[min(seen)] = output
        for lid in self._lids:
            if lid not in outputs:
                self._problems.append(f"LED {lid} did not answer. Is it in backwards, or loose?")
        pins = self._settings.pins
        self._suggest("pins", inverted_leds=tuple(sorted(inverted & outputs.keys())))
        if pins.leds:
            order = _completed(outputs, self._lids)
            self._suggest("pins", leds=tuple(pins.leds[order[lid] - 1] for lid in self._lids))
        elif moved := [f"LED {lid} from output {n}" for lid, n in outputs.items() if lid != n]:
            self._problems.append(f"Move to its own shift register output: {', '.join(moved)}.")

    def _buzzer(self) -> None:
        if self._settings.pins.buzzer is None:
            return
        self._board.sound(880)
        heard = _ask("Do you hear a tone? [y]es, [n]o, or no buzzer is [f]itted: ", "ynf")
        self._board.sound(None)
        if heard == "n":
            self._problems.append(
                "The buzzer is silent. It must be a passive piezo; check its wires."
            )

    def _speaker(self) -> None:
        language = self._settings.table.language
        call = switched_to(True, words_for(language))
        with contextlib.closing(speaker.EspeakSpeaker(self._settings.speaker)) as voice:
            voice.speak(call, language, time.monotonic())
            while voice.is_speaking(time.monotonic()):
                time.sleep(POLL_SECONDS)
            fault = voice.fault()
        if fault:
            self._problems.append(sentence_of(fault, ENGLISH))
        elif _ask(f'Did you hear "{call.text}"? [y]es or [n]o: ', "yn") == "n":
            self._problems.append("The speaker is silent. Turn it up, or check its wires.")

    def _panel(self) -> None:
        display = self._settings.display
        if display.type == "none":
            return
        try:
            with contextlib.closing(self._open_bus(display.bus)) as bus:
                found = addresses_that_answer(bus)
            if found and display.address not in found:
                display = replace(display, address=found[0])
            answer = self._show_test_card(display)
            if answer == "s":
                display = replace(display, type="ssd1306" if display.type == "sh1106" else "sh1106")
                answer = self._show_test_card(display)
        except BUS_ERRORS:
            self._problems.append("No panel answers. Run 'shutbox doctor'.")
            return
        if answer in "sd":
            self._problems.append(
                "The panel answers but shows no picture. Is it a 128 x 64 I2C one?"
            )
            return
        rotation = 180 - display.rotation if answer == "u" else display.rotation
        self._suggest("display", type=display.type, address=display.address, rotation=rotation)

    def _show_test_card(self, display: Display) -> str:
        canvas = Canvas()
        paint(canvas, _TEST_CARD)
        with contextlib.closing(Panel(display, self._open_bus)) as panel:
            panel.show(canvas.image)
            return _ask(
                "Does the panel show two dice and lids 1 to 9?\n"
                "[y]es, [u]pside down, [s]peckled or shifted, or [d]ark: ",
                "yusd",
            )


def _completed(found: dict[int, int], everything: Collection[int]) -> dict[int, int]:
    """Complete a mapping. An unseen item keeps its own place if that is free, or takes another."""
    places = {n: n for n in everything if n not in found and n not in found.values()} | found
    free = (n for n in everything if n not in places.values())
    return places | dict(zip([n for n in everything if n not in places], free, strict=True))


def _ask(question: str, letters: str) -> str:
    while (answer := input(question).strip().lower()[:1] or letters[0]) not in letters:
        print(f"Type one of: {', '.join(letters)}.")
    return answer


def _ask_lids(question: str, allowed: range) -> set[int]:
    while True:
        words = re.findall(r"[^\s,]+", input(question))
        if all(word.isdecimal() and int(word) in allowed for word in words):
            return set(map(int, words))
        print(f"Type numbers from {allowed[0]} to {allowed[-1]}.")
