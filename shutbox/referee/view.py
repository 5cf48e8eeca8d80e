"""One immutable picture of the table. Every output is made from it, so none can disagree."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from shutbox.menu.page import Page
from shutbox.moves import NO_LIDS, Dice, Lids, Move
from shutbox.play.allplay import Offer
from shutbox.play.classroom import Classroom
from shutbox.play.match import Place
from shutbox.play.options import Options
from shutbox.play.standings import Player, Standings
from shutbox.referee.hints import Hint
from shutbox.referee.judge import Why
from shutbox.rules import Rules

Phase = Literal[
    "lobby", "lift", "ready", "rolling", "fix", "choose", "ok", "part", "wrong",
    "dead", "shut", "waiting", "result", "ask", "menu", "confirm",
]  # fmt: skip


@dataclass(frozen=True)
class Fault:
    label: str  # a word or two, for the panel
    sentence: str
    urgent: bool = True  # worth room on the screen during play, and not only in the lobby


@dataclass(frozen=True)
class MenuView:
    page: Page
    pointer: int | None
    tiles: int
    down: Lids
    tested: Lids  # lids that have moved since the page opened


@dataclass(frozen=True, kw_only=True)
class View:
    phase: Phase
    rules: Rules
    options: Options
    classroom: Classroom | None
    standings: Standings
    round: int
    playoff: bool
    seat: int
    open: Lids
    pending: Lids
    dice: Dice = ()
    moves: tuple[Move, ...] = ()
    lit: Lids = NO_LIDS
    blinking: Lids = NO_LIDS
    tumbling: int = 0  # how many dice are shaking or rolling
    dice_counts: tuple[int, ...] = ()  # what may be thrown next, if the pending lids are counted
    why: Why | None = None
    hint: Hint | None = None
    given_up: bool = False
    cost: Fraction | None = None  # what the turn's choices gave away, for a review
    menu: MenuView | None = None
    question: str = ""
    link: Place | None = None
    offer: Offer | None = None
    boxes: tuple[str, ...] = ()  # those that have joined, and later those still to play the round
    broken: Lids = NO_LIDS
    idle: int = 0  # minutes
    address: str = ""  # of the web pages
    nudges: int = 0  # taps that asked about the lids as they now lie
    faults: tuple[Fault, ...] = ()

    @property
    def player(self) -> Player:
        return self.standings.players[self.seat - 1]

    def status(self) -> dict[str, Any]:
        """The public dictionary, as docs/testing.md describes it."""
        return {
            "phase": self.phase,
            "round": self.round,
            "playoff": self.playoff,
            "player": self.seat,
            "dice": list(self.dice),
            "open": sorted(self.open),
            "pending": sorted(self.pending),
            "blinking": sorted(self.blinking),
            "players": [
                {
                    "name": player.name,
                    "scores": list(player.scores),
                    "total": player.total,
                    "out": player.out,
                    "chips": player.chips,
                }
                for player in self.standings.players
            ],
            "pot": self.standings.pot,
            "winners": list(self.standings.winners),
            "address": self.address,
            "faults": [fault.sentence for fault in self.faults],
        }
