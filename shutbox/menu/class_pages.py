"""The teacher's pages."""

from dataclasses import replace
from functools import partial

from shutbox.menu.page import Change, Choice, Page, numbered, on_or_off, set_options
from shutbox.play.game import Game
from shutbox.wording.phrases import titled

_LEVELS = {
    "six-lids": "Lids 1 to 6, and one die",
    "pips": "Dice with dots",
    "numerals": "Dice with numbers",
}


def class_page(game: Game) -> Page:
    options = game.options
    on = options.mode == "class"
    lesson = f"Lesson {options.lesson}" if options.lesson else "Same dice on every box"
    return numbered(
        f"Class: {titled(options.level)}" if on else "Class is off",
        [
            Choice(
                "Stop" if on else "Start",
                f"Turn class mode {on_or_off(not on)}",
                set_options(mode="game" if on else "class"),
                class_page,
            ),
            Choice("Level", titled(options.level), opens=_level_page),
            Choice("Lesson", lesson, opens=partial(_lesson_page, 0)),
            Choice(
                "Team",
                "Play as single players" if options.team else "Play as one team",
                set_options(mode="class", team=not options.team),
                class_page,
                current=options.team,
            ),
            Choice("Marks", "The lesson's summary", opens=_summary_page),
            Choice(
                "Unshare",
                "Stop sharing the dice",
                _set_lesson(None),
                class_page,
                refusal="" if options.lesson else "They are not shared",
            ),
            Choice("Clear", "Clear the summary", _clear, question="Clear the\nlesson's marks?"),
        ],
    )


def _level_page(game: Game) -> Page:
    return numbered(
        "Which level?",
        [
            Choice(
                titled(level),
                detail,
                set_options(mode="class", level=level),
                class_page,
                current=level == game.options.level,
            )
            for level, detail in _LEVELS.items()
        ],
    )


def _lesson_page(tens: int, game: Game) -> Page:
    """One digit is a whole lesson number, and a second may follow it."""

    def digit(value: int) -> Choice:
        number = 10 * tens + value
        opens = class_page if tens else partial(_lesson_page, value)
        return Choice("", f"Lesson {number}", _set_lesson(number), opens)

    title = f"Lesson {tens}. More?" if tens else "Lesson number?"
    return numbered(title, [digit(value) for value in range(1, 10)])


def _set_lesson(number: int | None) -> Change:
    def change(game: Game) -> Game:
        game = set_options(lesson=number, mode="class" if number else game.options.mode)(game)
        return replace(game, markbook=replace(game.markbook, games=0))

    return change


def _summary_page(game: Game) -> Page:
    tallies = game.markbook.summary(game.lesson)
    right, wrong = sum(tally.right for tally in tallies), sum(tally.wrong for tally in tallies)
    rows = tuple(
        (f"Make {tally.total}", f"{tally.wrong} of {tally.right + tally.wrong} wrong")
        for tally in tallies
    )
    return Page(f"{right} right, {wrong} wrong", kind="rows", rows=rows or (("No tries yet",),))


def _clear(game: Game) -> Game:
    return replace(game, markbook=game.markbook.cleared(game.lesson))
