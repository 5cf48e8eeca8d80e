"""A dialog is the menu or a question, while it covers the game.

The game can change under it, from a web page or from another box. So its page is made afresh from
the game each time, and a choice is checked again at the moment that it is taken.
"""

from dataclasses import replace
from functools import partial

from shutbox.menu.main_page import main_page
from shutbox.menu.page import Choice, MenuView, Page, PageMaker
from shutbox.menu.pointing import Pointing
from shutbox.moves import NO_LIDS
from shutbox.play.features import BoxFeatures
from shutbox.play.game import Game
from shutbox.play.refusal import NotAllowed, Reason
from shutbox.variants import Lids

_START_AGAIN = Choice("start-again", Game.abandoned, asks_first=True)
_EXIT = Choice("exit")
_RULES, _CLASS = 2, 6  # These are choices of the main page.


class Dialog:
    def __init__(
        self, game: Game, asking: Choice | None = None, features: BoxFeatures | None = None
    ) -> None:
        self.asking = asking
        # Otherwise it is a bare question, which a player's move may answer.
        self.is_menu = asking is None
        self.closed = False
        self._next_match = game.next_match()
        self._main_page = partial(main_page, features or BoxFeatures())
        self._entered_by: int | None = None  # This choice of the main page led here.
        self._asking_about: int | None = None  # The question is about this choice of the page.
        self._open(self._main_page)

    def _open(self, page: PageMaker) -> None:
        self._make_page = page
        self.pointing = Pointing()
        self._stepped: int | None = None
        self._tested = NO_LIDS
        # This keeps the choice as it was when it was pointed at.
        self._pointed_at: tuple[int, Choice] | None = None

    def _page(self, game: Game) -> Page:
        """Return the page. A choice that changed after it was pointed at stays, but is refused."""
        page = self._fresh_page(game)
        if self._pointed_at is None:
            return page
        number, then = self._pointed_at
        if number in page.choices and page.choices[number].is_still(then):
            return page
        gone = replace(then, refusal="locked" if game.options.locked else "choice-gone")
        return replace(page, choices={**page.choices, number: gone})

    def _fresh_page(self, game: Game) -> Page:
        """Return the page, with every choice refused if the one that led here now is."""
        page = self._make_page(game)
        if self._entered_by is None:
            return page
        entry = self._main_page(game).choices.get(
            _RULES if page.is_a_rules_page else self._entered_by
        )
        refusal: Reason | None = entry.refusal if entry else "locked"
        if not refusal:
            return page
        choices = {n: replace(choice, refusal=refusal) for n, choice in page.choices.items()}
        return replace(page, choices=choices)

    def menu(self, game: Game, down: Lids) -> MenuView:
        page = self._page(game)
        return MenuView(page, self._pointer(page), game.rules.tiles, down, self._tested)

    def _pointer(self, page: Page) -> int | None:
        number = self.pointing.number if self._stepped is None else self._stepped
        return number if number in page.choices else None

    def _note_what_is_pointed_at(self, game: Game) -> None:
        page = self._fresh_page(game)
        number = self._pointer(page)
        self._pointed_at = None if number is None else (number, page.choices[number])

    def lids_moved(self, game: Game, before: Lids, after: Lids) -> None:
        self._tested |= before ^ after
        # In the lid test a working lid is only being tested, and a broken one shows it is mended.
        testing = self._page(game).id == "lid-test"
        watched = game.broken if testing else game.rules.lids - game.broken
        if (before ^ after) & watched:
            self.closed = bool(self.asking)
            self.pointing = self.pointing.moved(before & watched, after & watched)
        if (before ^ after) - game.broken:
            self._stepped = None
        if (before ^ after) & watched or not self.asking:
            self._note_what_is_pointed_at(game)

    def hold(self, game: Game) -> Game:
        """Say no to a question, or step the pointer on. After the last choice it points at none."""
        self.closed = bool(self.asking)
        page = self._page(game)
        working = self._tested - game.broken if page.id == "lid-test" else NO_LIDS
        numbers, pointer = list(page.choices), self._pointer(page)
        further = numbers[numbers.index(pointer) + 1 :] if pointer else numbers
        self._stepped = next((number for number in further if number not in working), 0)
        self._note_what_is_pointed_at(game)
        return game

    def tap(self, game: Game) -> Game:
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
        if (pointer := self._pointer(page)) is None:
            return self._take(Choice("next", opens=page.then) if page.then else _EXIT, game)
        choice = page.choices[pointer]
        if choice.refusal:
            self._open(self._make_page)
        elif choice.asks_first:
            self.asking, self._asking_about = choice, pointer
        else:
            self._entered_by = self._entered_by or pointer
            return self._take(choice, game)
        return game

    def _take(self, choice: Choice, game: Game) -> Game:
        if choice.change:
            game = choice.change(game)
        if choice.opens:
            self._open(choice.opens)
        elif choice is _EXIT and self._should_offer_to_start_again(game):
            self.asking = _START_AGAIN
        else:
            self.closed = True
        return game

    def _should_offer_to_start_again(self, game: Game) -> bool:
        """Return whether the rules were visited, and differ from those of the match under way."""
        page = self._page(game)
        shows_rules = (
            page.is_a_rules_page or page.has_rule_choices or self._entered_by in (_RULES, _CLASS)
        )
        if not shows_rules or page.id == "marks":
            return False
        # A guest in all-play has its host's rules, which may never have been its own.
        is_own_choice = not game.match.link or game.next_match() != self._next_match
        return game.next_match_differs and is_own_choice
