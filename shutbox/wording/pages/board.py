"""The board for a wall."""

from shutbox.wording.pages import Table, plural
from shutbox.wording.words import later, meaning

WORDS: Table = {
    "board.title": later("Board · Shut the Box"),
    "board.stale": later("No word from the box, so this is out of date. Trying again…"),
    "board.won": later("{name} won"),
    "board.all-play": later("All-play"),
    "board.standings": later("Standings"),
    "board.turn": later("The turn"),
    "board.tap-to-play": later("Tap the button\nto play"),
    "board.in-the-menu": later("The menu is open"),
    "board.to-throw": meaning("under a player's name", "to roll"),
    "board.scores": later("Scores"),
    "board.round": meaning("a round's column", "R{round}"),
    "board.out": meaning("knocked out", "out"),
    "board.pot": plural("Pot: {count} chip", "Pot: {count} chips"),
    "board.best": later("Tonight's best"),
    "board.no-best": later("none yet"),
    "board.address": later("Names: {address}"),
}
