"""Has the players' chances worked out, off the game loop, as play goes on."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from shutbox.play.forecast import Forecast, Forecaster, can_be_told
from shutbox.play.game import Game
from shutbox.play.match import Match
from shutbox.play.standings import Seat
from shutbox.play.turn import Turn
from shutbox.referee.view import View
from shutbox_firmware.workers.background import BackgroundTasks

_Question = tuple[Match, Turn | None]


class Forecasting:
    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks, self._forecaster = tasks, Forecaster()
        self._view: View | None = None
        self._wanted: _Question | None = None
        self._asked: _Question | None = None
        self._work: Future[Forecast] | None = None  # one at a time, so that none can pile up
        self._latest: tuple[Match, Forecast] | None = None

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    def forecast_for(self, game: Game, view: View) -> Forecast | None:
        """Until the newest is ready, it is the one before, if that is of the same match."""
        if not game.options.chances:
            self._view = self._asked = self._work = self._latest = None
            return None
        if view is not self._view:
            self._view, self._wanted = view, _question(game, view)
        if self._work and self._asked and self._work.done():
            is_lost = self._work.cancelled() or self._work.exception()
            self._latest = None if is_lost else (self._asked[0], self._work.result())
            self._work = None
        if not self._wanted:
            return None
        if not self._work and self._wanted != self._asked:
            self._asked = self._wanted
            self._work = self._tasks.submit(partial(self._forecaster.forecast, *self._asked))
        if self._latest and _is_alike(self._latest[0], self._wanted[0]):
            return self._latest[1]
        return None


def _is_alike(old: Match, new: Match) -> bool:
    """The lobby's match has no key, and goes on as the one that is started."""
    return old.key in ("", new.key) and len(old.seats) == len(new.seats)


def _question(game: Game, view: View) -> _Question | None:
    """It has only the dice that the view has, so it gives away no more than the screen does."""
    match, turn = game.match, game.turn
    if view.standings is not match.standings:  # the lobby shows the next match
        seats = tuple(Seat(p.name, start=p.total, rival=p.rival) for p in view.standings.players)
        match = Match(view.rules, seats, classroom=view.classroom)
    if not can_be_told(match):
        return None
    if game.stage != "playing":
        return match, None
    return match, turn if view.dice else replace(turn, throws=turn.throws[:-1])
