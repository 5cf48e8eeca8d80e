"""How the box behaves at the table: the keys of `[table]`."""

import unicodedata
from dataclasses import dataclass
from typing import Literal, get_args

from shutbox.play.players import fold
from shutbox.rules import MAX_PLAYERS, check_number

Level = Literal["six-lids", "pips", "numerals"]
RivalsLevel = Literal["off", "easy", "fair", "best"]

MAX_NAME_LENGTH = 20


def clean_name(name: str) -> str:
    """The name as it is kept and shown, or a ValueError that says what is wrong with it."""
    # Phones slip in unseen marks of direction, which could turn a whole line round.
    seen = (c for c in name if unicodedata.category(c) != "Cf" or _is_part_of_a_sign(c))
    name = " ".join(unicodedata.normalize("NFC", "".join(seen)).split())
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"a name has at most {MAX_NAME_LENGTH} characters, not {len(name)}")
    if any(unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise ValueError("a name cannot hold control characters")
    return name.strip("\u200c\u200d ")


def _is_part_of_a_sign(character: str) -> bool:
    """Joiners and tags, which Persian words and many emoji need."""
    return character in "\u200c\u200d" or character >= "\U000e0020"


def unnamed(seat: int) -> str:
    return f"P{seat}"


def seat_at_box(box: str, seat: int, seats: int) -> str:
    """Return a name for a seat that is made from its box's, such as "Red" or "Red 2"."""
    if not box:
        return unnamed(seat)
    return box if seats == 1 else clean_name(f"{box[: MAX_NAME_LENGTH - 2]} {seat}")


def rivals_name(level: str) -> str:
    """That of the seat which the box plays."""
    return f"Box ({level})"


RIVALS_NAMES = frozenset(rivals_name(level) for level in get_args(RivalsLevel) if level != "off")


def without_repeats(names: tuple[str, ...]) -> tuple[str, ...]:
    """Clears each name that an earlier seat has, or that a seat with no name goes by."""
    given = {seat: fold(name) for seat, name in enumerate(names, 1) if name}
    seats = range(1, MAX_PLAYERS + 1)
    taken = {fold(unnamed(seat)) for seat in seats if seat not in given}
    for seat, name in given.items():
        if name in taken:
            return without_repeats((*names[: seat - 1], "", *names[seat:]))
        taken.add(name)
    return names


@dataclass(frozen=True, kw_only=True)
class Options:
    """docs/settings.md says what each key means."""

    names: tuple[str, ...] = ()
    hints: bool = True
    sound: bool = True
    large: bool = False
    review: bool = False
    locked: bool = False
    naming: bool = True
    mode: Literal["game", "class"] = "game"
    level: Level = "pips"
    lesson: int | None = None
    team: bool = False
    rival: RivalsLevel = "off"
    chances: bool = False
    voice: bool = False
    language: str = "en"  # a tag; which ones there are is for the firmware to know

    def __post_init__(self) -> None:
        if self.lesson is not None:
            check_number("lesson", self.lesson, 1, 999)
        if len(self.names) > MAX_PLAYERS:
            raise ValueError(f"names has {len(self.names)} names, for {MAX_PLAYERS} seats")
        object.__setattr__(self, "names", without_repeats(tuple(map(clean_name, self.names))))

    def name_for(self, seat: int) -> str:
        return (self.names[seat - 1] if seat <= len(self.names) else "") or unnamed(seat)
