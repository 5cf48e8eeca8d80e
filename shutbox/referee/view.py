"""One immutable picture of the table. Every output is made from it, so none can disagree."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from shutbox.menu.page import Choice, MenuView
from shutbox.menu.pointing import Pointing
from shutbox.moves import NO_LIDS, Target, target_for, target_is_enough, targets_for
from shutbox.play.allplay import Offer
from shutbox.play.classroom import Classroom
from shutbox.play.forecast import Forecast
from shutbox.play.lineup import Fixture
from shutbox.play.match import Place
from shutbox.play.options import Options
from shutbox.play.play_modes import PlayModeName
from shutbox.play.standings import Player, Standings
from shutbox.referee.hints import WORDS, Hint
from shutbox.referee.judge import Why
from shutbox.referee.offers import Notice
from shutbox.rules import Rules
from shutbox.variants import Dice, Lids, Move

Phase = Literal[
    "lobby", "lift", "ready", "rolling", "fix", "choose", "ok", "part", "wrong",
    "dead", "shut", "waiting", "result", "ask", "menu", "confirm",
]  # fmt: skip


@dataclass(frozen=True)
class Fault:
    """Something that is wrong with the box. Every kind is in wording/faults.py."""

    label: str  # a word or two, for the panel; this and the sentence are translated when shown
    sentence: str
    urgent: bool = True  # worth room on the screen during play, and not only in the lobby
    arguments: tuple[tuple[str, object], ...] = ()

    def about(self, **arguments: object) -> "Fault":
        return replace(self, arguments=tuple(arguments.items()))


@dataclass(frozen=True)
class View:
    phase: Phase
    play_mode: PlayModeName
    rules: Rules
    options: Options
    classroom: Classroom | None
    standings: Standings
    round: int
    playoff: bool
    seat: int
    open: Lids
    pending: Lids
    down: Lids = NO_LIDS  # counted or not
    dice: Dice = ()
    moves: tuple[Move, ...] = ()
    lit: Lids = NO_LIDS
    blinking: Lids = NO_LIDS
    tumbling: int = 0  # how many dice are shaking or rolling
    dice_counts: tuple[int, ...] = ()  # what may be thrown next, if the pending lids are counted
    is_setting_up: bool = False  # the lids to shut are those that the turn starts without
    why: Why | None = None
    hint: Hint | None = None
    mark: Literal["right", "wrong"] | None = None  # of a child's try
    given_up: bool = False
    cost: Fraction | None = None  # what the turn's choices gave away, for a review
    menu: MenuView | None = None
    question: Choice | None = None
    pointing: Pointing = field(default_factory=Pointing)  # in the lobby or the menu
    can_go_back: bool = False  # a match has just been cut short, or a turn given up
    link: Place | None = None
    offer: Offer | None = None
    notice: Notice | None = None  # in the lobby
    lineup: tuple[str, ...] = ()  # in the lobby, the next match's names; in waiting, this box's
    head_starts: tuple[tuple[str, int], ...] = ()  # in the lobby, the next match's, by name
    rival: str | None = None  # and its rival's level
    has_new_lineup: bool = False  # they are not the last match's
    queued: tuple[str, ...] = ()  # those who are waiting for a later one
    fixture: Fixture | None = None  # that is called, or is being played
    boxes: tuple[str, ...] = ()  # those that have joined, and later those still to play the round
    is_the_rivals_turn: bool = False
    is_dealt: bool = False  # a teacher has said who plays
    paused: bool = False  # by the teacher
    broken: Lids = NO_LIDS
    idle: int = 0  # minutes
    beats: int = 0  # idle ones, on a screen that shows how to play
    address: str = ""  # of the web pages
    wifi: str = ""  # the hotspot that they are on
    nudges: int = 0  # taps that asked about the lids as they now lie
    faults: tuple[Fault, ...] = ()
    forecast: Forecast | None = None  # of who will win

    @property
    def player(self) -> Player:
        return self.standings.players[self.seat - 1]

    @property
    def is_first_throw(self) -> bool:
        """Of this player's match. Its screens explain more."""
        return not self.player.scores and self.open == self.rules.opening

    @property
    def has_help_to_come(self) -> bool:
        return self.hint is not None and self.hint.step < self.hint.last_step

    @property
    def moves_by_itself(self) -> bool:
        """So time must be kept, though nobody touches the box."""
        rival_plays = self.is_the_rivals_turn and self.phase not in (
            "lift",
            "ask",
            "menu",
            "confirm",
        )
        return rival_plays or self.has_help_to_come

    @property
    def dots_counted(self) -> int:
        """So far, while the box counts them with a child."""
        return self.hint.step if self.hint and self.hint.level == WORDS else 0

    @property
    def target(self) -> int:
        """What the throw asks the lids to make: 0 with no dice to show."""
        return target_for(self.rules.flips, self.dice) if self.dice else 0

    @property
    def targets(self) -> tuple[Target, ...]:
        """Under a rule with several operations, there can be more than one."""
        return targets_for(self.rules.flips, self.dice) if self.dice else ()

    @property
    def to_make(self) -> list[int]:
        """What is still to make, after the pending lids, for each target that a move can reach."""
        reached = {sum(move) for move in self.moves if self.pending.issubset(move)}
        totals = [total for total, _ in self.targets if total in reached] or [self.target]
        return [total - sum(self.pending) for total in totals]

    @property
    def target_is_enough(self) -> bool:
        """Whether the targets alone say what to shut, so that the moves need not be listed."""
        return target_is_enough(self.rules.flips, self.dice)
