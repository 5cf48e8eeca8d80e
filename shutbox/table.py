"""The referee: turns the lids, the button and the time into play, and play into a view."""

from collections.abc import Callable
from dataclasses import replace

from shutbox import hints
from shutbox.button import Button
from shutbox.game import Game, new_match
from shutbox.judge import Verdict, judge
from shutbox.moves import NO_LIDS, Dice, Lids, dice_counts
from shutbox.rules import MAX_PLAYERS
from shutbox.view import Phase, View

ROLL_SECONDS = 0.6
DOUBLE_TAP_SECONDS = 0.5


class Table:
    def __init__(self, game: Game, roll: Callable[[int], Dice], down: Lids) -> None:
        self.game = game
        self._roll = roll
        self._button = Button()
        self._now = 0.0
        self._down = down
        self._pointing = NO_LIDS  # shut since the lobby opened, and still down
        self._rolling_until: float | None = None
        self._deaf_until = 0.0
        self._hint_level = 0
        self._nudges = 0
        self.view = self._view()

    @property
    def takes_taps(self) -> bool:
        return self._rolling_until is None and self._now >= self._deaf_until

    def step(self, now: float, down: Lids, pressed: bool) -> None:
        """Take the settled lids and button at time `now`, and bring `view` up to date."""
        self._now = now
        gesture = self._button.read(now, pressed)
        if not (gesture or self._button.live or down != self._down or self._rolling_until):
            return
        if down != self._down:
            self._lids_moved(down)
        if self._rolling_until is not None and now >= self._rolling_until:
            self._rolling_until, self._deaf_until = None, now
        self._play_what_needs_no_tap()
        if gesture == "tap" and self._press_counts:
            self._tap()
        self.view = self._view()

    @property
    def _press_counts(self) -> bool:
        """A press belongs to the screen on which it began, so it cannot act on the next one."""
        return self._rolling_until is None and self._button.pressed_at >= self._deaf_until

    @property
    def _pending(self) -> Lids:
        return self._down - self.game.counted

    @property
    def _pointer(self) -> int | None:
        return min(self._pointing) if len(self._pointing) == 1 else None

    @property
    def _players(self) -> int:
        pointer = self._pointer
        return pointer if pointer and pointer <= MAX_PLAYERS else self.game.rules.players

    def _verdict(self) -> Verdict:
        return judge(self._down, self.game.counted, self.game.moves)

    def _phase(self) -> Phase:
        match self.game.stage:
            case "due":
                return "lift" if self._down else "ready"
            case "playing":
                return "rolling" if self._rolling_until is not None else self._verdict().phase
            case "ended":
                return "dead" if self.game.turn.open else "shut"
            case stage:
                return stage

    def _become(self, game: Game) -> None:
        if game.stage != self.game.stage:
            guarded = game.stage in ("ended", "result")
            self._deaf_until = self._now + (DOUBLE_TAP_SECONDS if guarded else 0)
            self._pointing = NO_LIDS
        self._hint_level = self._nudges = 0
        self.game = game

    def _lids_moved(self, down: Lids) -> None:
        self._pointing = (self._pointing | (down - self._down)) & down
        self._down, self._nudges = down, 0
        if self.game.stage == "ended" and not down:
            self._become(self.game.moved_on())

    def _play_what_needs_no_tap(self) -> None:
        game = self.game
        if game.stage != "playing" or self._rolling_until is not None:
            return
        if not game.moves:
            self._become(game.ended())
        elif self._pending == game.turn.open and self._verdict().phase == "ok":
            self._become(game.moved(tuple(sorted(self._pending))))

    def _tap(self) -> None:
        game = self.game
        match self._phase():
            case "lobby":
                self._become(game.started(self._players))
            case "ready":
                self._throw(game)
            case "ok":
                self._throw(game.moved(tuple(sorted(self._pending))))
            case "choose" | "part":
                self._hint_level = min(self._hint_level + 1, hints.top_level(game))
                self._nudges += 1
            case "dead" | "shut" | "result":
                self._become(game.moved_on())
            case _:
                self._nudges += 1

    def _dice_to_throw(self) -> int:
        return dice_counts(self.game.turn.open - self._down, self.game.match.rules)[0]

    def _throw(self, game: Game) -> None:
        self._become(game.thrown(self._roll(self._dice_to_throw())))
        self._rolling_until = self._now + ROLL_SECONDS

    def _view(self) -> View:
        game, phase = self.game, self._phase()
        if phase == "lobby":
            return self._lobby_view()
        standings = game.match.standings
        playoff = standings.is_playoff(game.turn.round)
        view = View(
            phase=phase,
            rules=game.match.rules,
            options=game.options,
            standings=standings,
            round=min(game.turn.round, (standings.playoff_from or game.turn.round + 1) - 1),
            playoff=playoff,
            seat=game.turn.seat,
            open=game.match.rules.lids - game.counted,
            pending=self._pending,
            lit=game.counted,
            nudges=self._nudges,
        )
        if phase in ("ready", "ok") and self._button.live and self._press_counts:
            view = replace(view, tumbling=self._dice_to_throw())
        if phase == "lift":
            return replace(view, blinking=self._down)
        if phase == "rolling":
            return replace(view, tumbling=len(game.turn.dice))
        if game.stage == "ended":
            return replace(view, dice=game.turn.dice)
        if game.stage != "playing":
            return view
        verdict = self._verdict()
        hint = None
        if self._nudges and phase in ("choose", "part"):
            hint = hints.hint(game, self._hint_level, self._pending)
        blinking = hint.lids if hint else verdict.misplaced
        return replace(
            view,
            dice=game.turn.dice,
            moves=tuple(game.moves),
            lit=(game.counted | verdict.good) - blinking,
            blinking=blinking,
            hint=hint,
        )

    def _lobby_view(self) -> View:
        game = self.game
        rules = replace(game.rules, players=self._players)
        pointing = self._pointer == rules.players
        last = game.match.standings
        return View(
            phase="lobby",
            rules=rules,
            options=game.options,
            standings=(
                last if last.winners and not pointing else new_match(rules, game.options).standings
            ),
            round=1,
            playoff=False,
            seat=1,
            open=rules.lids,
            pending=self._down,
            lit=self._pointing if pointing else NO_LIDS,
        )
