"""The referee: turns the lids, the button and the time into play."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from shutbox.menu.dialog import Dialog
from shutbox.menu.page import BoxFeatures, Choice, Refusal
from shutbox.menu.pointing import Pointing
from shutbox.moves import NO_LIDS, Dice, Lids, Move, dice_counts
from shutbox.odds import Coach
from shutbox.play import allplay
from shutbox.play.allplay import Offer
from shutbox.play.classroom import shared_dice
from shutbox.play.game import Game
from shutbox.play.resume import CarryOn, worth_asking
from shutbox.referee import hints, idle
from shutbox.referee.button import Button
from shutbox.referee.judge import Verdict, judge
from shutbox.referee.trust import believed, on_trust
from shutbox.referee.view import View
from shutbox.referee.viewing import Moment, view_of
from shutbox.rules import MAX_PLAYERS
from shutbox.wording.phrases import listed

ROLL_SECONDS = 0.6
DOUBLE_TAP_SECONDS = 0.5
OTHER_DICE_SECONDS = 1.0

_MOST_DECLINED = 64


def _with_real_dice(move: Move, game: Game) -> Game:
    """Counts the move, or with none ends the turn."""
    if game.stage != "playing":  # the host dropped this box while its question was up
        raise Refusal("No turn is on")
    return game.moved(move).awaiting_dice() if move else game.turn_ended()


class Referee:
    def __init__(
        self,
        game: Game,
        down: Lids,
        roll: Callable[[int], Dice],
        features: BoxFeatures,
    ) -> None:
        self.game = game
        self._roll, self._features = roll, features
        self._offer: Offer | None = None
        self._declined: deque[Offer] = deque(maxlen=_MOST_DECLINED)
        self._coach: Coach | None = None
        self._button = Button()
        self._pointing = Pointing()
        self._dialog: Dialog | CarryOn | None = CarryOn() if worth_asking(game) else None
        self._sensed, self._chattering = down, NO_LIDS
        self._now = self._deaf_until = 0.0
        self._touched_at: float | None = None
        self._idle = 0
        self._rolling_until: float | None = None
        self._hint_level = self._nudges = 0
        self._trust_offered = False
        self.view = self._view()

    @property
    def takes_taps(self) -> bool:
        return not self._rolling and self._now >= self._deaf_until

    def step(
        self,
        now: float,
        down: Lids,
        pressed: bool,
        *,
        coach: Coach | None = None,
        saving: bool = False,
        chattering: Lids = NO_LIDS,
        offers: tuple[Offer, ...] = (),
    ) -> None:
        """Take the settled lids and button at time `now`, and bring `view` up to date.

        `coach` is the one for this match's rules, once somebody else has made it. The dice tumble
        on while `saving`. Lids that are `chattering` are judged, but answer and choose nothing.
        `offers` are other boxes' all-play matches, which the lobby asks about in turn.
        """
        self._now, self._chattering = now, chattering
        wanted = (offer for offer in offers if offer not in self._declined)
        offer = next(wanted, None) if self.game.stage == "lobby" else None
        if offer and offer != self._offer:
            self._drop_taps()  # a tap that was meant to start a match must not join one
        gesture = self._button.read(now, pressed)
        moved = (down ^ self._sensed) - chattering - self.game.broken
        aged = self._keep_time(touched=bool(moved or gesture or self._button.live))
        changed = down != self._sensed or coach is not self._coach or offer != self._offer
        if not (changed or aged or gesture or self._button.live or self._rolling):
            return
        self._coach, self._offer = coach, offer
        if down != self._sensed:
            self._lids_moved(down)
        if self._rolling_until is not None and now >= self._rolling_until and not saving:
            self._rolling_until, self._deaf_until = None, now
        self._play_what_needs_no_tap()
        if gesture == "hold":
            self._hold()
        elif gesture == "tap" and self._press_counts:
            self._tap()
        self._play_what_needs_no_tap()
        self.view = self._view()

    def change(self, game: Game) -> None:
        """Take a change that was not made at the table, such as a name."""
        before = self.game
        try:
            self._become(game)
            self._play_what_needs_no_tap()
            self.view = self._view()
        except Exception:
            self.game = before  # a change that cannot be shown is not made
            raise

    def _keep_time(self, touched: bool) -> bool:
        """Counts the idle minutes. True if their number has changed."""
        if touched or self._touched_at is None:
            self._touched_at = self._now
            if self._idle >= idle.DARK:
                self._button.live = False  # the press that wakes the box does nothing else
        before, self._idle = self._idle, min(idle.DARK, int(self._now - self._touched_at) // 60)
        if before < idle.ASK <= self._idle:
            self._dialog = CarryOn() if worth_asking(self.game) else None
        return self._idle != before

    @property
    def _rolling(self) -> bool:
        return self._rolling_until is not None

    @property
    def _press_counts(self) -> bool:
        """A press belongs to the screen on which it began, so it cannot act on the next one."""
        return not self._rolling and self._button.pressed_at >= self._deaf_until

    @property
    def _down(self) -> Lids:
        return believed(self.game, self._sensed)

    @property
    def _trusted(self) -> Lids:
        """Broken lids that a tap would count. With real dice the box cannot tell, so it asks."""
        game = self.game
        if not game.broken or game.stage != "playing" or game.real_dice:
            return NO_LIDS
        return NO_LIDS if judge(game, self._down).phase == "ok" else on_trust(game, self._sensed)

    @property
    def _all_up(self) -> bool:
        return not (self._sensed - self.game.broken) & self.game.match.rules.lids

    @property
    def _players(self) -> int | None:
        number, options = self._pointing.number, self.game.options
        one_team = options.mode == "class" and options.team
        return number if number and number <= MAX_PLAYERS and not one_team else None

    def _verdict(self) -> Verdict:
        return judge(self.game, self._down | self._trusted)

    def _drop_taps(self, seconds: float = DOUBLE_TAP_SECONDS) -> None:
        self._deaf_until = self._now + seconds

    def _become(self, game: Game) -> None:
        if game.stage != self.game.stage:
            self._drop_taps(DOUBLE_TAP_SECONDS if game.stage in ("ended", "result") else 0)
            self._pointing, self._rolling_until = Pointing(), None
        if (game.turn.throws, game.stage) != (self.game.turn.throws, self.game.stage):
            self._hint_level, self._nudges, self._trust_offered = 0, 0, False
        self.game = game

    def _lids_moved(self, down: Lids) -> None:
        before, self._sensed = self._sensed - self._chattering, down
        after = down - self._chattering
        if self._dialog:
            self._dialog.lids_moved(self.game, before, after)
            return
        before, after = before - self.game.broken, after - self.game.broken
        self._pointing.lids_moved(before, after)
        if before != after:
            self._nudges, self._trust_offered = 0, False
        lifted = (before - after) & self.game.match.rules.lids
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
                self._become(game.awaiting_dice())
        elif game.stage == "playing" and not game.match.classroom:
            verdict = judge(game, self._down)
            if not game.moves:
                self._become(game.turn_ended())
            elif verdict.phase == "ok" and verdict.good == game.turn.open:
                self._become(game.moved(verdict.move))

    def _hold(self) -> None:
        if self._dialog:
            self._become(self._dialog.hold(self.game))
        elif self._offer:
            self._declined.append(self._offer)
            self._offer = None
        else:
            self._dialog = Dialog(self.game, features=self._features)

    def _tap(self) -> None:
        game = self.game
        if self._dialog:
            self._become(self._dialog.tap(game))
            if self._dialog.asking:
                self._drop_taps()
        elif game.stage == "lobby" and self._offer:
            self._become(allplay.accepted(game, self._offer, self._players, self._features.name))
        elif game.stage == "lobby":
            self._become(game.started(self._players, self._features.new_key()))
        elif game.stage == "waiting":
            self._become(allplay.begun(game))
        elif game.stage == "due" and self._all_up:
            self._throw(game)
        elif game.stage == "due":
            self._nudges += 1
        elif game.stage != "playing":
            self._become(game.moved_on())
        elif game.real_dice:
            self._tap_with_real_dice(game)
        else:
            self._tap_in_play(game)

    def _tap_in_play(self, game: Game) -> None:
        verdict = self._verdict()
        if verdict.phase == "ok":
            self._throw(game.marked(right=True).moved(verdict.move))
        elif verdict.phase == "choose" and not game.moves:
            self._become(game.marked(right=True).turn_ended())
        elif verdict.phase == "fix" or (verdict.phase == "wrong" and not game.match.classroom):
            self._nudges += 1
        else:
            self._hint(game if self._nudges else game.marked(right=False))

    def _tap_with_real_dice(self, game: Game) -> None:
        verdict, extra = self._verdict(), on_trust(game, self._sensed)
        if extra and verdict.phase != "fix" and not self._trust_offered:
            move = tuple(sorted(verdict.good | extra))
            self._ask(f"Count lid {listed(extra)}\non trust?", move)
            self._trust_offered = True
        elif verdict.phase == "choose":
            self._ask("No move?", move=())
        elif verdict.phase == "ok":
            self._become(_with_real_dice(verdict.move, game))
        else:
            self._hint(game)

    def _ask(self, question: str, move: Move) -> None:
        choice = Choice("", change=partial(_with_real_dice, move), question=question)
        self._dialog = Dialog(self.game, asking=choice)
        self._drop_taps()

    def _hint(self, game: Game) -> None:
        self._nudges += 1
        self._hint_level = min(self._hint_level + 1, hints.top_level(game))
        self._become(game.coached() if self._hint_level == hints.BEST_MOVE else game)

    def _dice_in_hand(self) -> int:
        board = self.game.turn.open - self._down - self._trusted
        counts = dice_counts(board, self.game.match.rules)
        return counts[-1 if self._now >= self._button.pressed_at + OTHER_DICE_SECONDS else 0]

    def _throw(self, game: Game) -> None:
        if game.stage != "ended":
            game = game.thrown(self._dice_for(game, self._dice_in_hand()))
        self._become(game)
        if game.stage == "playing":
            self._rolling_until = self._now + ROLL_SECONDS

    def _dice_for(self, game: Game, count: int) -> Dice:
        classroom = game.match.classroom
        if classroom and classroom.lesson:
            return shared_dice(
                classroom,
                sum(game.match.is_here(turn.seat) for turn in game.match.turns),
                len(game.turn.throws),
                count,
            )
        return self._roll(count)

    def _would_throw(self) -> bool:
        game = self.game
        if self._dialog or game.real_dice or game.stage not in ("due", "playing"):
            return False
        if game.stage == "due":
            return self._all_up
        # In class the dice shake for any try, or they would give the verdict away.
        tried = self._verdict().phase in (
            ("ok", "part", "wrong") if game.match.classroom else ("ok",)
        )
        return tried and not game.turn.open <= self._down | self._trusted

    def _view(self) -> View:
        shaking = self._button.live and self._press_counts and self._would_throw()
        secret = self._rolling or self.game.match.classroom  # trust would tell of the throw
        moment = Moment(
            down=self._down | (NO_LIDS if secret else self._trusted),
            players=self._players,
            rolling=self._rolling,
            shaking=self._dice_in_hand() if shaking else 0,
            nudges=0 if self._dialog else self._nudges,
            hint_level=self._hint_level,
            coach=self._coach,
            offer=self._offer,
        )
        view = replace(view_of(self.game, moment), idle=self._idle, broken=self.game.broken)
        return self._dialog.over(view, self.game, self._sensed) if self._dialog else view
