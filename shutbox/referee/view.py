"""A view is an immutable picture of the table. Every output is made from it, so all agree."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from shutbox.menu.page import Choice, MenuView
from shutbox.moves import NO_LIDS, Target, target_for, target_is_enough, targets_for
from shutbox.play.allplay import Offer
from shutbox.play.classroom import Classroom
from shutbox.play.forecast import Forecast
from shutbox.play.lineup import Fixture
from shutbox.play.match import Place
from shutbox.play.options import Options
from shutbox.play.play_modes import PlayModeName
from shutbox.play.standings import Player, Standings
from shutbox.referee.button import HOLD_SECONDS, SHORT_HOLD_SECONDS
from shutbox.referee.hints import WORDS, Hint
from shutbox.referee.judge import Why
from shutbox.referee.offers import Notice
from shutbox.referee.pointing import Pointing
from shutbox.rules import Rules
from shutbox.variants import Dice, Lids, Move

Phase = Literal[
    "lobby",
    "lift",  # The lids must be lifted before the turn starts, or with real dice to end it.
    "ready",  # A tap makes the turn's first throw.
    "rolling",
    # These five are lid states, which play/actions.py describes.
    "fix",
    "choose",
    "ok",
    "part",
    "wrong",
    "dead",  # The turn has ended with lids open.
    "shut",  # The turn has ended with every lid shut.
    "waiting",  # The box is waiting for other boxes.
    "result",
    "ask",  # The box asks whether to carry on, or the teacher has paused it.
    "menu",
    "confirm",  # The box asks for a yes or a no.
]
OVERLAY_PHASES = ("ask", "menu", "confirm")


@dataclass(frozen=True)
class Fault:
    """A fault is something that is wrong with the box. Every kind is in wording/faults.py."""

    # This is a word or two for the panel. It and the sentence are translated when shown.
    label: str
    sentence: str
    urgent: bool = True  # An urgent fault is shown during play, and not only in the lobby.
    arguments: tuple[tuple[str, object], ...] = ()

    def about(self, **arguments: object) -> "Fault":
        return replace(self, arguments=tuple(arguments.items()))


@dataclass(frozen=True)
class Seen:
    """This is what the box has made of a turn with real dice so far."""

    move: Move  # These lids of the last move are down.
    cost: int  # The turn would score this if the lids were lifted now.
    can_be_stuck: bool
    is_lifting: bool


@dataclass(frozen=True)
class TakenScore:
    """The box took this score by watching the lids, and shows it until the next turn's first."""

    next_seat: int | None  # This is None if the next turn is not at this box.
    can_be_corrected: bool
    next_may_have_no_move: bool  # If so, a tap asks about that before any correction.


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
    down: Lids = NO_LIDS  # These lids are down, whether counted or not.
    dice: Dice = ()
    moves: tuple[Move, ...] = ()
    lit: Lids = NO_LIDS
    blinking: Lids = NO_LIDS
    tumbling: int = 0  # This many dice are shaking or rolling.
    # These numbers of dice may be thrown once the pending lids are counted.
    dice_counts: tuple[int, ...] = ()
    is_setting_up: bool = False  # The lids to shut are those that the turn starts without.
    why: Why | None = None
    hint: Hint | None = None
    mark: Literal["right", "wrong"] | None = None  # The box has marked a child's try.
    given_up: bool = False
    cost: Fraction | None = None  # In a review, the turn's choices lost this many points.
    seen: Seen | None = None
    taken_score: TakenScore | None = None
    done: str = ""  # This is the id of a choice that has just been carried out.
    menu: MenuView | None = None
    question: Choice | None = None
    pointing: Pointing = field(default_factory=Pointing)
    can_go_back: bool = False  # A match or a turn has just been ended, perhaps by mistake.
    link: Place | None = None
    offer: Offer | None = None
    notice: Notice | None = None
    # These are the next match's names in the lobby, and this box's names while it waits for others.
    lineup: tuple[str, ...] = ()
    # The lobby shows the next match's head starts, by name, and its rival's level.
    head_starts: tuple[tuple[str, int], ...] = ()
    rival: str | None = None
    has_new_lineup: bool = False  # The next match's players differ from the last one's.
    queued: tuple[str, ...] = ()  # These guests are waiting for a later match.
    fixture: Fixture | None = None  # This fixture has been called, or is being played.
    # These boxes have joined. Once play begins, they are those still to play the round.
    boxes: tuple[str, ...] = ()
    is_the_rivals_turn: bool = False
    has_assigned_players: bool = False  # A teacher has said who plays.
    paused: bool = False  # The teacher has paused the box.
    broken: Lids = NO_LIDS
    idle: int = 0  # The box has been left alone for this many minutes.
    idle_slides: int = 0  # This many slides of how to play have passed.
    address: str = ""  # The web pages are at this address.
    wifi: str = ""  # This is the name of the hotspot that the pages are on.
    help_taps: int = 0  # This counts the taps that have asked for help since a lid last moved.
    faults: tuple[Fault, ...] = ()
    forecast: Forecast | None = None

    @property
    def player(self) -> Player:
        return self.standings.players[self.seat - 1]

    @property
    def is_first_throw(self) -> bool:
        """Return whether this is the player's first throw, whose screens explain more."""
        return not self.player.scores and self.open == self.rules.opening

    @property
    def has_help_to_come(self) -> bool:
        return self.hint is not None and self.hint.step < self.hint.last_step

    @property
    def moves_by_itself(self) -> bool:
        """Return whether the view changes with time, even if nobody touches the box."""
        return self.rival_is_playing or self.has_help_to_come

    @property
    def rival_is_playing(self) -> bool:
        return self.is_the_rivals_turn and self.phase not in ("lift", *OVERLAY_PHASES)

    @property
    def lids_to_lift(self) -> Lids:
        """Return the lids that must be lifted before another turn."""
        return (self.down & self.rules.opening) - self.broken

    @property
    def hold_seconds(self) -> float:
        return SHORT_HOLD_SECONDS if self.phase in ("menu", "confirm") else HOLD_SECONDS

    @property
    def dots_counted(self) -> int:
        """Return how many dots the box has counted with a child so far."""
        return self.hint.step if self.hint and self.hint.level == WORDS else 0

    @property
    def target(self) -> int:
        """Return what the throw asks the lids to make, or 0 if there are no dice to show."""
        return target_for(self.rules.flips, self.dice) if self.dice else 0

    @property
    def targets(self) -> tuple[Target, ...]:
        """Return the throw's targets. A rule with several operations can give more than one."""
        return targets_for(self.rules.flips, self.dice) if self.dice else ()

    @property
    def to_make(self) -> list[int]:
        """Return what is left to make after the pending lids, for each target within reach."""
        reached = {sum(move) for move in self.moves if self.pending.issubset(move)}
        totals = [total for total, _ in self.targets if total in reached] or [self.target]
        return [total - sum(self.pending) for total in totals]

    @property
    def target_is_enough(self) -> bool:
        """Return whether the targets alone say what to shut, so that no moves need be listed."""
        return target_is_enough(self.rules.flips, self.dice)
