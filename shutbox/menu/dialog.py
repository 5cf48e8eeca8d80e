"""A dialog is the menu or a question, while it covers the game.

The game can change under it, from a web page or from another box. So its page is made afresh from
the game each time, and a choice is checked again at the moment that it is taken.
"""

from dataclasses import replace
from functools import partial
from typing import Literal

from shutbox.menu.main_page import RULES_PAGES, TAKE_BACK, main_page
from shutbox.menu.page import BACK, Choice, MenuView, Page, PageMaker
from shutbox.moves import NO_LIDS
from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game
from shutbox.play.refusal import NotAllowed, Reason
from shutbox.variants import Lids

# A number takes that choice. These stand for the simulator's clicks and keys.
Command = int | Literal["previous", "next", "across", "back"]

_START_AGAIN = Choice("start-again", Game.abandoned, asks_first=True)
_KEPT_FOR_LATER, _EXIT = Choice("kept-for-later"), Choice("exit")


class Dialog:
    def __init__(
        self,
        game: Game,
        asking: Choice | None = None,
        features: BoxFeatures | None = None,
        is_for_undoing: bool = False,
        takes_quick_taps: bool = False,
    ) -> None:
        self.asking = asking
        self.is_menu = asking is None  # Otherwise it is a bare question, which playing on closes.
        self.closed = False
        self.taken: Choice | None = None  # This is the last choice that changed anything.
        self.takes_quick_taps = takes_quick_taps  # Otherwise half of a double tap is dropped.
        self._next_match = game.next_match()
        self._has_chosen_rules = False
        self._main_page = partial(main_page, features or BoxFeatures())
        self._asking_about: int | None = None  # The question is about this choice of the page.
        self._open_the_main_page()
        if is_for_undoing:
            self._point_at(TAKE_BACK, game)

    def _open_the_main_page(self) -> None:
        self._entered_by: int | None = None  # This choice of the main page led to the open one.
        self._open(self._main_page)

    def _open(self, page: PageMaker) -> None:
        self._make_page = page
        self._tested = NO_LIDS
        self._missed: int | None = None  # This lid was moved last, and has no choice here.
        # This keeps the choice as it was when it was pointed at.
        self._pointed_at: tuple[int, Choice] | None = None

    @property
    def _pointer(self) -> int | None:
        return self._pointed_at[0] if self._pointed_at else None

    def _page(self, game: Game) -> Page:
        """Return the page. A choice that changed after it was pointed at stays, but is refused."""
        page = self._fresh_page(game)
        if self._pointed_at is None:
            return page
        number, then = self._pointed_at
        if number in page.choices and page.choices[number].is_still(then):
            return page
        gone = replace(then, refusal="locked" if game.options.locked else "choice-gone")
        return replace(page, choices=dict(sorted({**page.choices, number: gone}.items())))

    def _fresh_page(self, game: Game) -> Page:
        """Return the page with Back, and with its choices refused if the way here now is."""
        page = self._make_page(game)
        choices = dict(page.choices)
        if self._entered_by is not None:
            entry = self._main_page(game).choices.get(self._entered_by)
            refusal: Reason | None = entry.refusal if entry else "locked"
            choices = {n: replace(c, refusal=refusal or c.refusal) for n, c in choices.items()}
        if choices and page.id != "lid-test":
            choices[BACK] = Choice("back" if self._entered_by else "close")
        return replace(page, choices=choices)

    def menu(self, game: Game, down: Lids) -> MenuView:
        page, tiles = self._page(game), game.rules.tiles
        return MenuView(page, self._pointer, tiles, down, self._tested, self._missed)

    def _point_at(self, number: int | None, game: Game) -> None:
        choices = self._fresh_page(game).choices
        choice = choices.get(number or 0)
        self._missed = number if choices and not choice else None
        self._pointed_at = (number, choice) if number and choice else None

    def lids_moved(self, game: Game, before: Lids, after: Lids) -> None:
        """Point with a lid that has moved either way. No lid answers the menu's questions."""
        moved = (before ^ after) - game.broken
        if not self.is_menu:
            # Lids that are lifted after a turn are only being tidied.
            self.closed |= bool(moved if game.stage == "playing" else moved & after)
        if self.asking:
            return
        self._tested |= before ^ after
        if self._page(game).id == "lid-test":
            # A working lid is only being tested, and a broken one shows that it is mended.
            if before != after:
                self._point_at(min((before ^ after) & game.broken, default=None), game)
        elif moved:
            self._point_at(min(moved) if len(moved) == 1 else None, game)

    def hold(self, game: Game) -> Game:
        """Say no to a question, or step the pointer on. After the last choice it points at none."""
        return self.operate("back" if self.asking else "next", game)

    def operate(self, command: Command, game: Game) -> Game:
        if self.asking and command == "back":
            self.taken = _KEPT_FOR_LATER if self.asking is _START_AGAIN else self.taken
            self.takes_quick_taps = False
            self.closed, self.asking = not self.asking.otherwise, self.asking.otherwise
        elif self.asking or self._page(game).id == "goodbye":
            pass  # A question has no list, and a shutdown cannot be interrupted.
        elif command == "back":
            return self._go_back(game)
        elif command == "across":  # The list is drawn in two columns of four.
            beside = ((self._pointer or 0) + 3) % (BACK - 1) + 1
            if self._pointer and beside in self._page(game).choices:
                self._point_at(beside, game)
        elif isinstance(command, str):
            self._step(game, backwards=command == "previous")
        elif command in self._page(game).choices:
            self._point_at(command, game)
            return self.tap(game)
        return game

    def _step(self, game: Game, backwards: bool) -> None:
        page = self._page(game)
        working = self._tested - game.broken if page.id == "lid-test" else NO_LIDS
        numbers = sorted(page.choices, reverse=backwards)
        further = numbers[numbers.index(self._pointer) + 1 :] if self._pointer else numbers
        self._point_at(next((number for number in further if number not in working), None), game)

    def _go_back(self, game: Game) -> Game:
        if self._entered_by is None:
            return self._take(_EXIT, game)
        self._open_the_main_page()
        return game

    def tap(self, game: Game) -> Game:
        self.takes_quick_taps = False
        try:
            return self._say_yes(self.asking, game) if self.asking else self._choose(game)
        except ValueError as error:  # The rules and the options check themselves as they change.
            reason = error.reason if isinstance(error, NotAllowed) else "other-settings"
            self._open(lambda _: Page("refusal", about={"reason": reason}))
            return game

    def _say_yes(self, choice: Choice, game: Game) -> Game:
        number, self.asking, self._asking_about = self._asking_about, None, None
        if number is not None and (refusal := self._page(game).choices[number].refusal):
            raise NotAllowed(refusal)
        return self._take(choice, game)

    def _choose(self, game: Game) -> Game:
        page = self._page(game)
        if self._missed:  # Whoever moved that lid did not mean to leave.
            self._missed = None
            return game
        if (pointer := self._pointer) is None:
            return self._take(Choice("next", opens=page.then) if page.then else _EXIT, game)
        choice = page.choices[pointer]
        if choice.id in ("back", "close"):
            return self._go_back(game)
        if choice.refusal:
            self._pointed_at = None
        elif choice.asks_first:
            self.asking, self._asking_about = choice, pointer
        else:
            self._has_chosen_rules |= bool(choice.change) and self._entered_by in RULES_PAGES
            self._entered_by = self._entered_by or pointer
            return self._take(choice, game)
        return game

    def _take(self, choice: Choice, game: Game) -> Game:
        if choice.change:
            game, self.taken = choice.change(game), choice
        if choice.opens:
            self._open(choice.opens)
        elif choice.stays or choice.steps:
            self.takes_quick_taps = bool(choice.steps)
            self._point_at(self._pointer, game)
        elif self._should_offer_to_start_again(game):
            self.asking = _START_AGAIN
        else:
            self.closed = True
        return game

    def _should_offer_to_start_again(self, game: Game) -> bool:
        # A guest in all-play has its host's rules, which may never have been its own.
        is_own_choice = not game.match.link or game.next_match() != self._next_match
        return self._has_chosen_rules and game.next_match_differs and is_own_choice
