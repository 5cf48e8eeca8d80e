"""The referee: turns the lids, the button and the time into play."""

from collections.abc import Callable

from shutbox import hints
from shutbox.button import Button
from shutbox.classroom import shared_dice
from shutbox.game import Game
from shutbox.judge import judge
from shutbox.menu.dialog import Dialog
from shutbox.menu.page import Choice
from shutbox.moves import Dice, Lids, dice_counts
from shutbox.odds import Coach
from shutbox.pointing import Pointing
from shutbox.rules import MAX_PLAYERS
from shutbox.view import View
from shutbox.viewing import Moment, view_of

ROLL_SECONDS = 0.6
DOUBLE_TAP_SECONDS = 0.5
OTHER_DICE_SECONDS = 1.0

_NO_MOVE = Choice("", change=Game.ended, question="No move?")


class Table:
    def __init__(self, game: Game, roll: Callable[[int], Dice], down: Lids) -> None:
        self.game = game
        self._roll = roll
        self._coach: Coach | None = None
        self._button = Button()
        self._pointing = Pointing()
        self._dialog: Dialog | None = None
        self._now = 0.0
        self._down = down
        self._rolling_until: float | None = None
        self._deaf_until = 0.0
        self._hint_level = 0
        self._nudges = 0
        self.view = self._view()

    @property
    def takes_taps(self) -> bool:
        return not self._rolling and self._now >= self._deaf_until

    def step(self, now: float, down: Lids, pressed: bool, coach: Coach | None = None) -> None:
        """Take the settled lids and button at time `now`, and bring `view` up to date.

        `coach` is the one for this match's rules, once somebody else has made it.
        """
        self._now = now
        gesture = self._button.read(now, pressed)
        changed = down != self._down or coach is not self._coach
        if not (changed or gesture or self._button.live or self._rolling):
            return
        self._coach = coach
        if down != self._down:
            self._lids_moved(down)
        if self._rolling_until is not None and now >= self._rolling_until:
            self._rolling_until, self._deaf_until = None, now
        self._play_what_needs_no_tap()
        if gesture == "hold":
            self._hold()
        elif gesture == "tap" and self._press_counts:
            self._tap()
        self._play_what_needs_no_tap()
        self.view = self._view()

    @property
    def _rolling(self) -> bool:
        return self._rolling_until is not None

    @property
    def _press_counts(self) -> bool:
        """A press belongs to the screen on which it began, so it cannot act on the next one."""
        return not self._rolling and self._button.pressed_at >= self._deaf_until

    @property
    def _all_up(self) -> bool:
        return not self._down & self.game.match.rules.lids

    @property
    def _players(self) -> int | None:
        number, options = self._pointing.number, self.game.options
        one_team = options.mode == "class" and options.team
        return number if number and number <= MAX_PLAYERS and not one_team else None

    def _drop_taps(self, seconds: float = DOUBLE_TAP_SECONDS) -> None:
        self._deaf_until = self._now + seconds

    def _become(self, game: Game) -> None:
        if game.stage != self.game.stage:
            self._drop_taps(DOUBLE_TAP_SECONDS if game.stage in ("ended", "result") else 0)
            self._pointing = Pointing()
        if (game.turn.throws, game.stage) != (self.game.turn.throws, self.game.stage):
            self._hint_level = self._nudges = 0
        self.game = game

    def _lids_moved(self, down: Lids) -> None:
        before, self._down = self._down, down
        if self._dialog:
            self._dialog.lids_moved(before, down)
            return
        self._pointing.lids_moved(before, down)
        self._nudges = 0
        lifted = (before - down) & self.game.match.rules.lids
        if self.game.stage == "ended" and lifted and self._all_up:
            self._become(self.game.moved_on())

    def _play_what_needs_no_tap(self) -> None:
        if self._dialog and self._dialog.closed:
            # A second tap must not count the lid that pointed at the last choice as a move.
            self._drop_taps()
            self._dialog, self._pointing, self._nudges = None, Pointing(), 0
        game = self.game
        if self._dialog or self._rolling:
            return
        if game.real_dice:
            if game.stage == "due" and self._all_up:
                self._become(game.thrown(()))
        elif game.stage == "playing" and not game.match.classroom:
            verdict = judge(game, self._down)
            if not game.moves:
                self._become(game.ended())
            elif verdict.phase == "ok" and verdict.good == game.turn.open:
                self._become(game.moved(verdict.move))

    def _hold(self) -> None:
        if self._dialog:
            self._dialog.hold(self.game)
        else:
            self._dialog = Dialog(self.game)

    def _tap(self) -> None:
        game = self.game
        if self._dialog:
            self._become(self._dialog.tap(game))
            if self._dialog.asking:
                self._drop_taps()
        elif game.stage == "lobby":
            self._become(game.started(self._players))
        elif game.stage == "due" and self._all_up:
            self._throw(game)
        elif game.stage == "due":
            self._nudges += 1
        elif game.stage == "playing":
            self._tap_in_play(game)
        else:
            self._become(game.moved_on())

    def _tap_in_play(self, game: Game) -> None:
        verdict = judge(game, self._down)
        if verdict.phase == "ok":
            self._throw(game.marked(right=True).moved(verdict.move))
        elif verdict.phase == "choose" and game.real_dice:
            self._dialog = Dialog(game, asking=_NO_MOVE)
            self._drop_taps()
        elif verdict.phase == "choose" and not game.moves:
            self._become(game.marked(right=True).ended())
        elif verdict.phase == "fix" or (verdict.phase == "wrong" and not game.match.classroom):
            self._nudges += 1
        else:
            self._hint(game if self._nudges else game.marked(right=False))

    def _hint(self, game: Game) -> None:
        self._nudges += 1
        self._hint_level = min(self._hint_level + 1, hints.top_level(game))
        self._become(game.coached() if self._hint_level == hints.BEST_MOVE else game)

    def _dice_in_hand(self) -> int:
        counts = dice_counts(self.game.turn.open - self._down, self.game.match.rules)
        return counts[-1 if self._now >= self._button.pressed_at + OTHER_DICE_SECONDS else 0]

    def _throw(self, game: Game) -> None:
        if game.stage == "ended":
            self._become(game)
        elif game.real_dice:
            self._become(game.thrown(()))
        else:
            self._become(game.thrown(self._dice_for(game, self._dice_in_hand())))
            self._rolling_until = self._now + ROLL_SECONDS

    def _dice_for(self, game: Game, count: int) -> Dice:
        classroom = game.match.classroom
        if classroom and classroom.lesson:
            return shared_dice(classroom, len(game.match.turns), len(game.turn.throws), count)
        return self._roll(count)

    def _would_throw(self) -> bool:
        game = self.game
        if self._dialog or game.real_dice or game.stage not in ("due", "playing"):
            return False
        if game.stage == "due":
            return self._all_up
        phase = judge(game, self._down).phase
        # In class the dice shake for any try, or they would give the verdict away.
        tried = phase in (("ok", "part", "wrong") if game.match.classroom else ("ok",))
        return tried and not game.turn.open <= self._down

    def _view(self) -> View:
        shaking = self._button.live and self._press_counts and self._would_throw()
        moment = Moment(
            down=self._down,
            players=self._players,
            rolling=self._rolling,
            shaking=self._dice_in_hand() if shaking else 0,
            nudges=0 if self._dialog else self._nudges,
            hint_level=self._hint_level,
            coach=self._coach,
        )
        view = view_of(self.game, moment)
        return self._dialog.over(view, self.game, self._down) if self._dialog else view
