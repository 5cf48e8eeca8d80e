"""This module computes the players' chances during play, off the game loop."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from shutbox.play.forecast import Forecast, Forecaster, can_be_forecast
from shutbox.play.game import Game
from shutbox.play.match import Match
from shutbox.play.standings import Seat
from shutbox.play.turn import Turn
from shutbox.referee.view import View
from shutbox_firmware.workers.background import BackgroundTasks

_Position = tuple[Match, Turn | None]


class Forecasting:
    def __init__(self, tasks: BackgroundTasks) -> None:
        self._tasks, self._forecaster = tasks, Forecaster()
        self._view: View | None = None
        self._wanted: _Position | None = None
        self._submitted: _Position | None = None
        self._future: Future[Forecast] | None = None  # Only one runs at a time, so none pile up.
        self._latest: tuple[Match, Forecast] | None = None

    @property
    def is_busy(self) -> bool:
        return self._future is not None

    def forecast_for(self, game: Game, view: View) -> Forecast | None:
        """Return the latest finished forecast of this match, and start a new one if needed."""
        if not game.options.chances:
            self._view = self._submitted = self._future = self._latest = None
            return None
        if view is not self._view:
            self._view, self._wanted = view, _position_of(game, view)
        if self._future and self._submitted and self._future.done():
            has_failed = self._future.cancelled() or self._future.exception()
            self._latest = None if has_failed else (self._submitted[0], self._future.result())
            self._future = None
        if not self._wanted:
            return None
        if not self._future and self._wanted != self._submitted:
            self._submitted = self._wanted
            self._future = self._tasks.submit(partial(self._forecaster.forecast, *self._submitted))
        if self._latest and _is_same_match(self._latest[0], self._wanted[0]):
            return self._latest[1]
        return None


def _is_same_match(old: Match, new: Match) -> bool:
    """Return whether these are one match. The lobby's has no key until it is started."""
    return old.key in ("", new.key) and len(old.seats) == len(new.seats)


def _position_of(game: Game, view: View) -> _Position | None:
    """Return what to forecast. It has only the dice in the view, so it cannot leak a throw."""
    match, turn = game.match, game.turn
    if view.standings is not match.standings:  # The lobby shows the next match.
        seats = tuple(Seat(p.name, start=p.total, rival=p.rival) for p in view.standings.players)
        match = Match(view.rules, seats, classroom=view.classroom)
    if not can_be_forecast(match):
        return None
    if game.stage != "playing":
        return match, None
    return match, turn if view.dice else replace(turn, throws=turn.throws[:-1])
