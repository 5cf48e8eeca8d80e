"""The settings in force, with their defaults and their checks."""

import re
import socket
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from shutbox.play.options import Options, clean_name
from shutbox.play.play_modes import play_mode_for
from shutbox.play.resume import FileSettings
from shutbox.rules import BOX_SIZES, Rules, check_choice, check_number
from shutbox_firmware.settings.addresses import Broker, broker_from, listening_place

PanelType = Literal["ssd1306", "sh1106", "ssd1309", "none"]
Backend = Literal["auto", "lgpio", "rpigpio"]
WiringName = Literal["stripboard", "boards"]

I2C_PINS = (2, 3)
I2S_PINS = (18, 19, 20, 21)
ADDRESSES = (0x3C, 0x3D)
SHIFT_LINES = ("data", "clock", "latch", "enable")


@dataclass(frozen=True, kw_only=True)
class Pins:
    """BCM numbers."""

    wiring: WiringName = "stripboard"  # `for_box` takes the other keys' defaults from it
    backend: Backend = "auto"
    lids: tuple[int, ...] = (4, 17, 27, 22, 10, 9, 11, 5, 6)
    button: int = 13
    leds: tuple[int, ...] = (18, 23, 24, 25, 12, 16, 20, 21, 26)
    shift_register: tuple[int, ...] = ()  # the LEDs hang on two 74HC595s instead
    buzzer: int | None = 19
    pull: Literal["up", "down", "none"] = "up"
    inverted_lids: tuple[int, ...] = ()
    inverted_button: bool = False
    inverted_leds: tuple[int, ...] = ()
    debounce_ms: int = 20

    @classmethod
    def for_box(cls, tiles: int, **changes: Any) -> "Pins":
        """The usual wiring for that many lids, with any changes."""
        usual: dict[str, Any] = {}
        if changes.get("wiring") == "boards":  # these keep clear of the amplifier's I2S_PINS
            usual = {
                "lids": (*cls.lids, 7, 16, 26)[:tiles],
                "leds": (),
                "shift_register": (23, 24, 25, 8),
                "buzzer": 12,
                "debounce_ms": 10,  # a Hall switch does not bounce
            }
        elif tiles == 10:
            usual = {"lids": (*cls.lids, 7), "leds": (*cls.leds, 8)}
        elif tiles == 12:  # twelve lids and twelve LEDs would need more pins than there are
            usual = {"lids": (*cls.lids, 7, 20, 21), "leds": (), "shift_register": (18, 23, 24, 8)}
        if changes.get("leds") or changes.get("shift_register"):
            usual |= {"leds": (), "shift_register": ()}
        return cls(**usual | changes)

    def uses(self) -> Iterator[tuple[str, int]]:
        """Each pin, and what it is for."""
        yield from ((f"lid {lid}", pin) for lid, pin in enumerate(self.lids, 1))
        yield "the button", self.button
        yield from ((f"LED {lid}", pin) for lid, pin in enumerate(self.leds, 1))
        for line, pin in zip(SHIFT_LINES, self.shift_register, strict=False):
            yield f"the shift register's {line}", pin
        if self.buzzer is not None:
            yield "the buzzer", self.buzzer

    def __post_init__(self) -> None:
        check_number("debounce_ms", self.debounce_ms, 0, 200)
        if len(self.shift_register) not in (0, len(SHIFT_LINES)):
            raise ValueError(f"shift_register takes four pins: {', '.join(SHIFT_LINES)}")
        if self.leds and self.shift_register:
            raise ValueError("the LEDs are on leds or on a shift_register, not on both")
        for key in "inverted_lids", "inverted_leds":
            for lid in getattr(self, key):
                check_number(f"each of {key}", lid, 1, len(self.lids))
        taken: dict[int, str] = {}
        for use, pin in self.uses():
            check_number(f"the pin for {use}", pin, 0, 27)
            if pin in I2C_PINS:
                raise ValueError(f"{use} is on GPIO {pin}, which the display's I2C bus needs")
            if pin in taken:
                raise ValueError(f"GPIO {pin} is used twice: for {taken[pin]} and for {use}")
            taken[pin] = use


@dataclass(frozen=True, kw_only=True)
class Display:
    """`[display]`"""

    type: PanelType = "ssd1306"
    address: int = 0x3C
    rotation: Literal[0, 180] = 0
    bus: int = 1

    def __post_init__(self) -> None:
        check_number("bus", self.bus, 0)
        if self.address not in ADDRESSES:
            raise ValueError(f"address must be 0x3C or 0x3D, not {self.address:#x}")


@dataclass(frozen=True, kw_only=True)
class WebSettings:
    """`[web]`"""

    listen: str | None = None
    pin: str | None = None
    hosts: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.listen is not None:
            listening_place(self.listen)
        if (self.pin or "").lower() == "true":
            raise ValueError('pin is the PIN itself, such as "271828", and not true')
        if self.pin is not None and not 4 <= len(self.pin) <= 64:
            raise ValueError("pin must be 4 to 64 characters long, and in quotes if it has a #")


# Every start defines these three, so they are the quickest kind of record.
@dataclass(frozen=True)
class SpeakerSettings:
    """`[speaker]`"""

    device: str | None = None  # as ALSA names it
    volume: int = 100
    speed: int = 175  # words a minute

    def check(self) -> None:
        check_number("[speaker] volume", self.volume, 1, 200)
        check_number("[speaker] speed", self.speed, 80, 450)


@dataclass(frozen=True)
class WifiSettings:
    """`[wifi]`. network.py checks this and the next."""

    hotspot: Literal["off", "always", "fallback"] = "off"
    name: str | None = None
    password: str | None = None
    country: str | None = None


@dataclass(frozen=True)
class RoomSettings:
    """`[room]`"""

    name: str | None = None
    password: str | None = None
    hub: bool = False

    @property
    def plain_name(self) -> str:
        """For the link, which cannot take the marks in a name such as King's Head."""
        return " ".join(re.sub("[&.,!'\u2019]", "", self.name or "").split())


@dataclass(frozen=True, kw_only=True)
class LinkSettings:
    """`[link]`"""

    broker: str | None = None
    room: str = "main"
    name: str | None = None
    user: str | None = None
    password: str | None = None
    tls: bool = False
    ca_file: str | None = None

    @property
    def own_name(self) -> str:
        return self.name or re.sub(r"[^\w-]", "-", socket.gethostname().partition(".")[0])[:20]

    @property
    def broker_address(self) -> Broker:
        return broker_from(self.broker or "", tls=self.tls or bool(self.ca_file))

    def __post_init__(self) -> None:
        if self.broker is not None:
            broker_from(self.broker, self.tls)
        check_link_name("room", self.room)
        check_link_name("name", self.name or "box")


def check_link_name(key: str, name: str) -> None:
    """It is part of a topic, and may be the name of a seat."""
    if not re.fullmatch(r"[\w-]([\w -]{0,18}[\w-])?", name) or clean_name(name) != name:
        raise ValueError(
            f"{key} must be up to 20 letters, digits, spaces and dashes, not {name!r:.40}"
        )


@dataclass(frozen=True, kw_only=True)
class Settings:
    """One field for each section of the file, and what was doubtful in it."""

    game: Rules = field(default_factory=Rules)
    table: Options = field(default_factory=Options)
    pins: Pins = field(default_factory=Pins)
    display: Display = field(default_factory=Display)
    speaker: SpeakerSettings = field(default_factory=SpeakerSettings)
    web: WebSettings = field(default_factory=WebSettings)
    wifi: WifiSettings = field(default_factory=WifiSettings)
    room: RoomSettings = field(default_factory=RoomSettings)
    link: LinkSettings = field(default_factory=LinkSettings)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    game_name: str = field(default="", compare=False)
    keys_given: frozenset[str] = field(default=frozenset(), compare=False)  # in [game] and [table]

    @property
    def for_the_game(self) -> FileSettings:
        return FileSettings(self.game, self.table, self.game_name, self.keys_given)

    @property
    def has_its_own_network(self) -> bool:
        return bool(self.room.name or self.wifi.country or self.wifi.hotspot != "off")

    def __post_init__(self) -> None:
        tiles = self.game.tiles
        check_choice("[game] tiles", tiles, BOX_SIZES)
        self.speaker.check()
        play_mode_for(self.game, self.table)  # which checks that they go together
        for key, pins in ("lids", self.pins.lids), ("leds", self.pins.leds):
            if len(pins) != tiles and (key == "lids" or not self.pins.shift_register):
                raise ValueError(
                    f"[pins] {key} has {len(pins)} pins, for a box of {tiles} lids: "
                    "it must be a list, with a pin for each"
                )
