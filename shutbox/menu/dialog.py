"""The menu or a question, while it lies over the game."""

from dataclasses import replace
from functools import partial

from shutbox.game import Game
from shutbox.menu.main_page import main_page
from shutbox.menu.page import Choice, Fittings, Page, PageMaker
from shutbox.moves import NO_LIDS, Lids
from shutbox.pointing import Pointing
from shutbox.view import MenuView, View

_OF_A_TURN = (Game.given_up, Game.ended)
_START_AGAIN = Choice("", change=Game.abandoned, question="End this match\nfor the new one?")


class Dialog:
    def __init__(
        self, game: Game, asking: Choice | None = None, fittings: Fittings | None = None
    ) -> None:
        self.asking = asking
        self.closed = False
        self._next_match = game.next_match()
        self._open(partial(main_page, fittings or Fittings()))

    def _open(self, page: PageMaker) -> None:
        self._page = page
        self._pointing = Pointing()
        self._stepped: int | None = None
        self._tested = NO_LIDS

    def over(self, view: View, game: Game, down: Lids) -> View:
        view = replace(view, blinking=NO_LIDS, hint=None)
        if self.asking:
            return replace(view, phase="confirm", question=self.asking.question, lit=game.counted)
        page = self._page(game)
        pointer = self._pointer(page)
        lit = down if page.kind == "lid-test" else frozenset([pointer] if pointer else [])
        menu = MenuView(page, pointer, game.rules.tiles, down, self._tested)
        return replace(view, phase="menu", menu=menu, lit=lit)

    def _pointer(self, page: Page) -> int | None:
        number = self._pointing.number if self._stepped is None else self._stepped
        return number if number in page.choices else None

    def lids_moved(self, game: Game, before: Lids, after: Lids) -> None:
        self._tested |= before ^ after
        # In the lid test a working lid is only being tested, and a broken one shows it is mended.
        testing = self._page(game).kind == "lid-test"
        heeded = game.broken if testing else game.rules.lids - game.broken
        if (before ^ after) & heeded:
            self.closed = bool(self.asking)
            self._pointing.lids_moved(before & heeded, after & heeded)
        if (before ^ after) - game.broken:
            self._stepped = None

    def hold(self, game: Game) -> Game:
        """Says no, or steps the pointer: past the last choice, to none."""
        self.closed = bool(self.asking)
        page = self._page(game)
        working = self._tested - game.broken if page.kind == "lid-test" else NO_LIDS
        after = self._pointer(page) or 0
        self._stepped = next((n for n in page.choices if n > after and n not in working), 0)
        return game

    def tap(self, game: Game) -> Game:
        if self.asking:
            choice, self.asking = self.asking, None
            return self._take(choice, game)
        page = self._page(game)
        if (pointer := self._pointer(page)) is None:
            return self._take(Choice(""), game)
        choice = page.choices[pointer]
        if choice.refusal:
            self._open(self._page)
        elif choice.question:
            self.asking = choice
        else:
            return self._take(choice, game)
        return game

    def _take(self, choice: Choice, game: Game) -> Game:
        # While a question is up, another box may end the turn that it asks about.
        if choice.change and not (
            choice.change in _OF_A_TURN and game.stage not in ("due", "playing")
        ):
            game = choice.change(game)
        if choice.opens:
            self._open(choice.opens)
        elif game.under_way and self._rules_changed(game):
            self.asking = _START_AGAIN
        else:
            self.closed = True
        return game

    def _rules_changed(self, game: Game) -> bool:
        old = self._next_match
        new = game.next_match(old.rules.players)
        return (new.rules, new.classroom) != (old.rules, old.classroom)
