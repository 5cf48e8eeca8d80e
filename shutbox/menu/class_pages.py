"""These pages are for the teacher."""

from dataclasses import replace
from functools import partial
from typing import get_args

from shutbox.menu.page import Choice, Page, change_to, numbered
from shutbox.play.game import Game
from shutbox.play.options import Level


def class_page(game: Game) -> Page:
    options = game.options
    on = options.mode == "class"
    page = "class-on" if on else "class-off"
    return numbered(
        f"{page}-next" if _waits_for_the_next_match(game) else page,
        [
            Choice("stop-class", change_to(mode="game"), class_page)
            if on
            else Choice("start-class", change_to(mode="class"), class_page),
            Choice("levels", opens=_level_page, about={"level": options.level}),
            Choice(
                "change-lesson" if options.lesson else "set-lesson",
                opens=partial(_lesson_page, 0),
                about={"number": options.lesson},
            ),
            Choice(
                "team-off" if options.team else "team-on",
                change_to(mode="class", team=not options.team),
                class_page,
                current=options.team,
            ),
            Choice("marks", opens=_marks_page),
            Choice(
                "unshare",
                change_to(lesson=None),
                class_page,
                refusal=None if options.lesson else "not-shared",
            ),
            Choice("clear-marks", _clear_marks, asks_first=True),
        ],
        level=options.level,
    )


def _waits_for_the_next_match(game: Game) -> bool:
    return game.under_way and game.match.classroom != game.next_match().classroom


def _level_page(game: Game) -> Page:
    def choice(level: str) -> Choice:
        change = change_to(mode="class", level=level)
        return Choice(f"level/{level}", change, class_page, current=level == game.options.level)

    return numbered("levels", [choice(level) for level in get_args(Level)])


def _lesson_page(tens: int, game: Game) -> Page:
    """Ask for a digit of the lesson's number. One is enough, and a second may follow it."""

    def digit(value: int) -> Choice:
        number = 10 * tens + value
        opens = class_page if tens else partial(_lesson_page, value)
        change = change_to(mode="class", lesson=number)
        return Choice(f"lesson/{number}", change, opens, about={"number": number})

    digits = {value: digit(value) for value in range(1, 10)}
    if not tens:
        return Page("lesson", digits)
    # There is no lid 0, so it stands first, where one hold of the button steps to it.
    return Page("lesson-units", {10: digit(0), **digits}, {"number": tens})


def _marks_page(game: Game) -> Page:
    return Page("marks", about={"tallies": game.marks.hardest_first})


def _clear_marks(game: Game) -> Game:
    return replace(game, markbook=game.marks.cleared())
