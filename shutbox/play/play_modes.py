"""There are three play modes: with the box's dice, with real dice, and in class.

All that differs between them in play is here. Their screens are in wording/scenes/.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Literal

from shutbox.play import unseen_dice
from shutbox.play.actions import Action, LidState
from shutbox.play.classroom import TEAM_NAME, Classroom, Markbook, Try, shared_dice, target_tried
from shutbox.play.match import Match
from shutbox.play.options import Options
from shutbox.play.standings import Seat
from shutbox.play.turn import Turn
from shutbox.rules import Rules
from shutbox.variants import Dice, Move

Roll = Callable[[int], Dice]
PlayModeName = Literal["box", "real", "class"]


class PlayMode:
    """In the basic play mode the box throws the dice. The other modes override parts of it."""

    name: PlayModeName = "box"
    sees_dice = True
    ends_turns_itself = True  # It does so on a throw with no move, and as the last lid is shut.
    verdict_waits_for_a_tap = False
    teaches = False  # If so, each try is marked, and hints never just give the answer.
    taps: ClassVar[Mapping[LidState, Action]] = {
        "fix": "remind",
        "choose": "hint",
        "stuck": "end-turn",
        "part": "hint",
        "ok": "count",
        "wrong": "remind",
        "against-the-rule": "remind",
        "astray": "remind",
    }
    # In these lid states, the dice shake while the button is down.
    shakes_when: tuple[LidState, ...] = ("ok",)
    hints_when: tuple[LidState, ...] = ("choose", "part")

    def fixed_rules(self, options: Options) -> dict[str, Any]:
        """Return the rules that this mode sets, whatever has been chosen."""
        return {}

    def rules_for(self, rules: Rules, options: Options) -> Rules:
        return replace(rules, **self.fixed_rules(options))

    def new_match(self, rules: Rules, options: Options, markbook: Markbook) -> Match:
        names = (options.name_for(seat) for seat in range(1, rules.players + 1))
        return Match(rules, tuple(map(Seat, names)))

    def dice_for(self, match: Match, turn: Turn, count: int, roll: Roll) -> Dice:
        return roll(count)

    def possible_throws(self, turn: Turn, rules: Rules) -> list[Dice]:
        """Return every throw that the present one might be."""
        return [turn.dice]

    def try_at(self, match: Match, turn: Turn, lids: Move, right: bool) -> Try | None:
        """Return the try to record for these lids, or None if this mode keeps no marks."""
        return None

    def after_the_match(self, markbook: Markbook, match: Match, options: Options) -> Markbook:
        """Return the markbook with a finished match recorded in it."""
        return markbook

    def undo_after_the_match(self, markbook: Markbook, match: Match, options: Options) -> Markbook:
        """Undo `after_the_match`, when the end of a match is taken back."""
        return markbook


class RealDice(PlayMode):
    """The box cannot see real dice, so it records an empty throw and takes any possible move.

    No tap is needed, because referee/watcher.py follows the turn by its lids.
    """

    name = "real"
    sees_dice = False
    ends_turns_itself = False
    taps: ClassVar[Mapping[LidState, Action]] = {
        "fix": "hint",
        "lift": "remind",
        "choose": "ask-no-move",
        "stuck": "ask-no-move",
        "part": "hint",
        "ok": "count",
        "wrong": "hint",
        "against-the-rule": "hint",
        "astray": "remind",
    }
    shakes_when = ()

    def dice_for(self, match: Match, turn: Turn, count: int, roll: Roll) -> Dice:
        return ()

    def possible_throws(self, turn: Turn, rules: Rules) -> list[Dice]:
        return unseen_dice.possible_throws(turn.open, rules)


class InClass(PlayMode):
    """The child does the sum, so nothing gives the verdict away before the tap."""

    name = "class"
    ends_turns_itself = False
    verdict_waits_for_a_tap = True
    teaches = True
    taps: ClassVar[Mapping[LidState, Action]] = {
        "fix": "remind",
        "choose": "wrong-try",
        "stuck": "end-turn",
        "part": "wrong-try",
        "ok": "count",
        "wrong": "wrong-try",
        "against-the-rule": "remind",  # The sum is right, so it costs no mark.
        "astray": "remind",
    }
    shakes_when = ("ok", "part", "wrong", "against-the-rule")
    hints_when = ("choose", "part", "wrong")

    def fixed_rules(self, options: Options) -> dict[str, Any]:
        fixed: dict[str, Any] = {"chips": "off", "dice": "box"}
        if options.level == "six-lids":
            fixed |= {"tiles": 6, "one_die": "always"}
        if options.team:
            fixed |= {"players": 1, "ends": "rounds", "outright": False}
        return fixed

    def new_match(self, rules: Rules, options: Options, markbook: Markbook) -> Match:
        rules = self.rules_for(rules, options)
        match = super().new_match(rules, options, markbook)
        best = markbook.best(rules) if options.team else None
        return replace(
            match,
            seats=(Seat(TEAM_NAME),) if options.team else match.seats,
            classroom=Classroom(
                options.level, options.team, options.lesson, markbook.games + 1, best
            ),
        )

    def dice_for(self, match: Match, turn: Turn, count: int, roll: Roll) -> Dice:
        if not (match.classroom and match.has_shared_dice):
            return roll(count)
        # With shared dice, two who choose alike would tie for ever.
        if match.standings.is_playoff(turn.round):
            return roll(count)
        turns_here = sum(
            match.is_here(t.seat) and not match.is_the_rivals(t.seat) for t in match.turns
        )
        return shared_dice(match.classroom, turns_here, len(turn.throws), count)

    def try_at(self, match: Match, turn: Turn, lids: Move, right: bool) -> Try | None:
        total, operation = target_tried(match.rules.flips, turn.dice, turn.open, lids)
        whose = match.seats[turn.seat - 1], match.is_one_team, match.lesson
        return Try(*whose, turn.dice, total, turn.open, lids, right, operation)

    def after_the_match(self, markbook: Markbook, match: Match, options: Options) -> Markbook:
        if match.lesson == options.lesson:
            markbook = replace(markbook, games=markbook.games + 1)
        if match.is_one_team and not match.link:
            markbook = markbook.with_team_total(match.rules, match.standings.players[0].total)
        return markbook

    def undo_after_the_match(self, markbook: Markbook, match: Match, options: Options) -> Markbook:
        assert match.classroom
        if match.lesson == options.lesson:
            markbook = replace(markbook, games=max(0, markbook.games - 1))
        if match.is_one_team:
            markbook = markbook.with_best(match.rules, match.classroom.best)
        return markbook


BOX_DICE, REAL_DICE, IN_CLASS = PlayMode(), RealDice(), InClass()


def play_mode_of(match: Match) -> PlayMode:
    if match.classroom:
        return IN_CLASS
    return REAL_DICE if match.rules.dice == "real" else BOX_DICE


def play_mode_for(rules: Rules, options: Options) -> PlayMode:
    """Return the play mode that these settings ask for. Raise ValueError if they ask for two."""
    if options.mode == "class" and rules.dice == "real":
        raise ValueError('mode = "class" checks sums, so it cannot be played with dice = "real"')
    if options.mode == "class":
        return IN_CLASS
    return REAL_DICE if rules.dice == "real" else BOX_DICE
