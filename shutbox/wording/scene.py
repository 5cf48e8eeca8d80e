"""What a screen says, apart from where it goes. It is painted for the panel, and read aloud."""

from dataclasses import dataclass
from typing import Literal

from shutbox.variants import Dice
from shutbox.wording.phrases import plain
from shutbox.wording.words import Words

LidLook = Literal["up", "pending", "counted"]
Picture = Literal["right", "wrong", "button", "eyes"]
Rows = tuple[tuple[str, ...], ...]
Choices = tuple[tuple[int, str, bool], ...]  # number, label, and whether it is in force


@dataclass(frozen=True)
class Scene:
    # The top row.
    title: str = ""
    asides: tuple[str, ...] = ()  # the first that fits is drawn beside the title
    later_title: str = ""  # takes the title's place over a table's later pages
    # The middle: any dice, and beside them a labelled number or lines, or both; or else a table.
    dice: Dice = ()
    numerals: bool = False
    tumbling: int = 0
    dots_counted: int = 0  # if any, only so many of the dice's dots are filled in
    picture: Picture | None = None  # for somebody who cannot read
    label: str = ""
    number: str = ""
    lines: tuple[str, ...] = ()  # two at most; a newline breaks one phrase in two
    note: str = ""  # in small type, under the lines
    lines_wait: bool = False  # shown only in a long press, since in a tap they would just flash
    rows: Rows = ()  # a name, then cells set to the right; three at a time, turning by themselves
    passage: str = ""  # sentences, which the panel breaks into rows
    # The panel falls back on these if the above do not fit. What is read aloud never does.
    shorter_lines: tuple[str, ...] = ()
    shorter_rows: tuple[Rows, ...] = ()  # the first that fits, or else the last
    choices: Choices = ()
    qr: str = ""  # fills the left of the screen, with `lines` beside it
    for_the_table: tuple[str, ...] = ()  # more lines beside it, which no page is told
    party: bool = False
    # The bottom row: one or the other.
    lids: tuple[LidLook, ...] = ()
    footer: str = ""
    # With `large`, these take the place of all that, in turn. With neither, a scene of words alone
    # is set large as it stands.
    poster: tuple[str, str] | None = None  # a caption, and one big thing
    gist: tuple[str, ...] = ()  # phrases, a few at a time, with the most needed first
    large: bool = False

    def prompt(self) -> list[str]:
        """The middle of the screen, in words. What is above and below a picture stands for it."""
        return [plain(self.title), plain(self.footer)] if self.picture else self._middle()

    def _middle(self) -> list[str]:
        lines = f"{self.label} {self.number}".strip(), *self.lines
        return [plain(line).replace("\n", " ") for line in lines if line]

    def spoken(self, say: Words) -> str:
        parts = [
            self.title,
            *self.asides[:1],
            _faces(self.dice, say),
            say("The dice are rolling") if self.tumbling else "",
            *self._middle(),
            self.note,
            self.passage,
            *(_row(row, say) for row in self.rows),
            *(_choice(*choice, say) for choice in self.choices),
            self.footer,
        ]
        return plain(" ".join(p if p[-1] in ".!?…," else f"{p}." for p in parts if p))


def _row(row: tuple[str, ...], say: Words) -> str:
    """With marks between its cells, so that no two numbers run together."""
    name, *cells = row
    rest = ", ".join(filter(None, cells))
    return say("{name}: {total}", name=name, total=rest) if rest else name


def _faces(dice: Dice, say: Words) -> str:
    if len(dice) == 2:
        return say("Dice {first} and {second}", first=dice[0], second=dice[1])
    return say("Dice {face}", face=dice[0]) if dice else ""


def _choice(number: int, label: str, is_in_force: bool, say: Words) -> str:
    choice = f"{number} {label}".strip()
    return say("{choice} (chosen)", choice=choice) if is_in_force else choice
