"""Mock hardware in real time: a page's hands on the pins, and what the page can see."""

import base64
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from shutbox.referee.referee import Referee
from shutbox.referee.view import View
from shutbox.rules import check_number
from shutbox.wording.calls import Call
from shutbox.wording.status import status_of
from shutbox.wording.words import TAG, Words
from shutbox_firmware.device.debounce import samples_for
from shutbox_firmware.mock.oled import MockBus
from shutbox_firmware.mock.pins import Wiring
from shutbox_firmware.mock.speaker import MockSpeaker
from shutbox_firmware.port import Snapshot
from shutbox_firmware.runtime.service import Service
from shutbox_firmware.settings.sections import Settings

_MOST_WAITING = 200
_CALLS_KEPT = 4  # a page that has missed a state or two still gets every score


@dataclass(frozen=True)
class BenchState:
    view: View
    say: Words
    down: tuple[bool, ...]
    lit: tuple[bool, ...]
    pitch: float | None
    bus_bytes: int  # changes whenever the picture may have
    calls: tuple[tuple[int, Call], ...]  # the latest; the page is the speaker
    off: bool = False


class Bench:
    def __init__(self, settings: Settings) -> None:
        self.wiring = Wiring(settings.pins)
        self.bus = MockBus(settings.display)
        self.speaker = MockSpeaker(_CALLS_KEPT)
        self._rotation = settings.display.rotation
        self._moves: deque[Callable[[], None]] = deque()
        self._polls_to_settle = samples_for(settings.pins.debounce_ms)
        self._polls_to_wait = 0
        self._described: BenchState | None = None
        self._tell_the_referee: Callable[[Callable[[Referee], None]], None] = lambda _: None

    def put_on(self, service: Service) -> None:
        """Before its first tick. Real lids would still lie as the saved game left them."""
        self._tell_the_referee = service.tell_the_referee
        for lid in service.referee.game.counted.intersection(self.wiring.lids):
            self.wiring.set_lid(lid, down=True)
        self._polls_to_wait = self._polls_to_settle

    def ask(self, message: object) -> None:
        """Queue a move from any thread. Raises ValueError if it is not one."""
        move: Callable[[], None]
        match message:
            case {"flip": lid}:
                check_number("a lid", lid, 1, len(self.wiring.lids))
                move = partial(self._flip, lid)
            case {"button": bool(down)}:
                move = partial(self.wiring.set_button, down)
            case {"lift": "all"}:
                move = self._lift_all
            case {"menu": "open"}:
                move = partial(self._let_go_after, _open_the_menu)
            case {"forget": "press"}:
                move = partial(self._let_go_after, Referee.forget_the_press)
            case _:
                raise ValueError("not a move")
        if len(self._moves) >= _MOST_WAITING:
            raise ValueError("too many moves at once")
        self._moves.append(move)

    def drop_the_press(self) -> None:
        """For a page that has gone. It is never refused, or the button would stay down."""
        self._moves.append(partial(self._let_go_after, Referee.forget_the_press))

    def _let_go_after(self, command: Callable[[Referee], None]) -> None:
        """The press has settled, so the referee has seen it. It hears this before the release."""
        self._tell_the_referee(command)
        self.wiring.set_button(down=False)

    def _flip(self, lid: int) -> None:
        self.wiring.set_lid(lid, not self.wiring.is_down(lid))

    def _lift_all(self) -> None:
        for lid in self.wiring.lids:
            self.wiring.set_lid(lid, down=False)

    @property
    def is_moving(self) -> bool:
        """Whether a move is still to be made, or to settle."""
        return bool(self._moves) or self._polls_to_wait > 1

    def after_poll(self) -> None:
        """Move once the last move has settled: a click can be shorter than the debounce."""
        self._polls_to_wait -= 1
        if self._polls_to_wait <= 0 and self._moves:
            self._moves.popleft()()
            self._polls_to_wait = self._polls_to_settle

    def state(self, box: Snapshot) -> BenchState:
        wiring = self.wiring
        return BenchState(
            view=box.view,
            say=box.say,
            down=tuple(map(wiring.is_down, wiring.lids)),
            lit=tuple(bool(pin.state) for pin in wiring.leds.values()),
            pitch=wiring.buzzer.frequency if wiring.buzzer else None,
            bus_bytes=self.bus.bytes_sent,
            calls=tuple(self.speaker.calls),
        )

    def describe(self, state: BenchState) -> dict[str, Any]:
        """A blink or a note changes neither the status nor the picture, so those are kept."""
        before, self._described = self._described, state
        if not before or before.view is not state.view or before.say is not state.say:
            self._status = status_of(state.view, state.say)
        if not before or before.bus_bytes != state.bus_bytes:
            # A panel that is set to draw upside down is mounted upside down.
            pixels = self.bus.panel.image().rotate(self._rotation).tobytes()
            self._pixels = base64.b64encode(pixels).decode()
        return {
            "status": self._status,
            "down": state.down,
            "lit": state.lit,
            "pitch": state.pitch,
            "pixels": self._pixels,
            "off": state.off,
            "way": state.view.play_mode,
            "language": state.say(TAG),
            "voice": state.view.options.voice,
            "calls": [{"number": number, **vars(call)} for number, call in state.calls],
        }


def _open_the_menu(referee: Referee) -> None:
    shown = referee.view.menu
    if not (shown and shown.page.id == "goodbye"):  # nothing stops a box that is shutting down
        referee.open_the_menu()
