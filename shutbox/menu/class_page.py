"""This page is for the teacher."""

from dataclasses import replace
from typing import get_args

from shutbox.menu.page import Choice, Page, change_to, numbered, value_after
from shutbox.play.game import Game
from shutbox.play.options import Level

_LESSONS = (None, *range(1, 21))  # A higher number can be set on the settings page.


def class_page(game: Game) -> Page:
    options = game.options
    is_on = options.mode == "class"
    levels = (
        Choice(
            f"level/{level}",
            change_to(mode="class", level=level),
            current=is_on and level == options.level,
        )
        for level in get_args(Level)
    )
    return numbered(
        "class-on" if is_on else "class-off",
        [
            Choice("stop-class", change_to(mode="game"))
            if is_on
            else Choice("start-class", change_to(mode="class")),
            *levels,
            Choice(
                "team-off" if options.team else "team-on",
                change_to(mode="class", team=not options.team),
                current=options.team,
            ),
            _lesson(game),
            Choice("marks", opens=_marks_page),
            Choice("clear-marks", _clear_marks, asks_first=True),
        ],
        level=options.level,
    )


def _lesson(game: Game) -> Choice:
    number = game.options.lesson
    change = change_to(mode="class", lesson=value_after(number, _LESSONS))
    return Choice(
        "lesson" if number else "no-lesson", change, about={"number": number}, steps=_lesson
    )


def _marks_page(game: Game) -> Page:
    return Page("marks", about={"tallies": game.marks.hardest_first})


def _clear_marks(game: Game) -> Game:
    return replace(game, markbook=game.marks.cleared())
