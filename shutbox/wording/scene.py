"""What a screen says, apart from where it goes. It is painted for the panel, and read aloud."""

from typing import Literal, NamedTuple

from shutbox.variants import Dice
from shutbox.wording.phrases import plain
from shutbox.wording.words import Words

LidLook = Literal["up", "pending", "counted"]
Rows = tuple[tuple[str, ...], ...]


class Scene(NamedTuple):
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
    lines_wait: bool = False  # shown only in a long press, since in a tap they would just flash
    rows: Rows = ()  # a name, then cells set to the right; three at a time, turning by themselves
    # The panel falls back on these if the above do not fit. What is read aloud never does.
    shorter_lines: tuple[str, ...] = ()
    shorter_rows: tuple[Rows, ...] = ()  # the first that fits, or else the last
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

    def spoken(self, say: Words) -> str:
        parts = [
            self.title,
            *self.asides[:1],
            _faces(self.dice, say),
            say("The dice are rolling") if self.tumbling else "",
            *self.prompt(),
            *(" ".join(filter(None, row)) for row in self.rows),
            *(_choice(*choice, say) for choice in self.choices),
            self.footer,
        ]
        return plain(" ".join(p if p[-1] in ".!?" else f"{p}." for p in parts if p))


def _faces(dice: Dice, say: Words) -> str:
    if len(dice) == 2:
        return say("Dice {first} and {second}", first=dice[0], second=dice[1])
    return say("Dice {face}", face=dice[0]) if dice else ""


def _choice(number: int, label: str, is_in_force: bool, say: Words) -> str:
    choice = f"{number} {label}".strip()
    return say("{choice} (chosen)", choice=choice) if is_in_force else choice
