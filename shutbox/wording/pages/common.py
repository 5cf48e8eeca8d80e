"""What more than one page says."""

from shutbox.wording.pages import Table
from shutbox.wording.phrases import GIVEN_NAMES, UNNAMED
from shutbox.wording.words import TAG, later, meaning

WORDS: Table = {
    "common.language": TAG,
    "common.shut-the-box": later("Shut the Box"),
    "common.no-answer": later("The box is not answering."),
    "common.no-pin": later(
        'This box has no PIN yet. Put pin = "…" under [web] in its settings file, and start it '
        "again."
    ),
    "common.pin-is-in-the-terminal": later("The simulator prints its PIN in the terminal."),
    "pupils.show": later("Show who sits where"),
    "pupils.hide": later("Hide the names"),
    "common.lock": meaning("forget the PIN", "Lock"),
    # Links.
    "common.pages": later("Pages"),
    "common.play": meaning("the simulator's page", "Play"),
    "common.names": later("Names"),
    "common.board": meaning("the scoreboard", "Board"),
    "common.records": later("Records"),
    "common.settings": later("Settings"),
    "common.room": later("Room"),
    "common.which-box": later("Which box:"),
    # Dice, lids and cards.
    "common.die": later("A die showing {face}"),
    "common.tumbling-die": later("A tumbling die"),
    "common.lids": later("Lids"),
    "common.open-lids": later("Open: {lids}"),
    "common.no-open-lids": later("Open: none"),
    "common.cards": later("Cards"),
    "common.ace": meaning("on an ace", "A"),
    "common.jack": meaning("on a jack", "J"),
    "common.queen": meaning("on a queen", "Q"),
    # The names that the box gives to seats. `named`, in parts.js, finds them by what is stored.
    "common.unnamed": UNNAMED,
    **{f"common.name:{stored}": message for stored, message in GIVEN_NAMES.items()},
    # Scores and marks.
    "common.player": later("Player"),
    "common.total": later("Total"),
    "common.chips": later("Chips"),
    "common.wins": later("{name} wins!"),
    "common.name-and-score": later("{name}: {score}"),
    "common.right": meaning("answers", "Right"),
    "common.sum": later("sum {total}"),
    "common.difference": later("difference {total}"),
    "common.product": later("product {total}"),
    "common.wrong": meaning("answers", "Wrong"),
    # The list of matches.
    "common.no-matches": later("No matches yet."),
    "common.older-matches": later("Older matches"),
    "common.struck-out": later("struck out"),
    "common.unfinished": later("unfinished"),
}
