"""What a screen says, apart from where it goes. It is painted for the panel, and read aloud."""

from dataclasses import dataclass
from typing import Literal

from shutbox.moves import Dice
from shutbox.wording.phrases import plain

LidLook = Literal["up", "pending", "counted"]


@dataclass(frozen=True, kw_only=True)
class Scene:
    # The top row.
    title: str = ""
    asides: tuple[str, ...] = ()  # the first that fits is drawn beside the title
    # The middle: any dice, and beside them a labelled number or lines, or both; or else a table.
    dice: Dice = ()
    numerals: bool = False
    tumbling: int = 0
    label: str = ""
    number: str = ""
    lines: tuple[str, ...] = ()  # two at most; a newline breaks one phrase in two
    lines_wait: bool = False  # until a press has outlasted a tap, in which they could not be read
    rows: tuple[tuple[str, ...], ...] = ()
    choices: tuple[tuple[int, str, bool], ...] = ()  # number, label, and whether it is in force
    qr: str = ""  # fills the left of the screen, with `lines` beside it
    party: bool = False
    # The bottom row: one or the other.
    lids: tuple[LidLook, ...] = ()
    footer: str = ""
    # With `large`, a caption and one big thing take the place of all that.
    poster: tuple[str, str] | None = None
    large: bool = False

    def prompt(self) -> list[str]:
        """The middle of the screen, in words."""
        lines = f"{self.label} {self.number}".strip(), *self.lines
        return [plain(line).replace("\n", " ") for line in lines if line]

    def spoken(self) -> str:
        parts = [
            self.title,
            *self.asides[:1],
            "Dice " + " and ".join(map(str, self.dice)) if self.dice else "",
            "The dice are rolling" if self.tumbling else "",
            *self.prompt(),
            *(" ".join(filter(None, row)) for row in self.rows),
            *(f"{n} {label}".strip() + " (chosen)" * on for n, label, on in self.choices),
            self.footer,
        ]
        return plain(" ".join(p if p[-1] in ".!?" else f"{p}." for p in parts if p))
