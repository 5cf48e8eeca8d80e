"""Lists the words that more than one page uses."""

from shutbox.wording.phrases import GIVEN_NAMES, UNNAMED
from shutbox.wording.words import N_, TAG, Table, meaning

WORDS: Table = {
    "common.language": TAG,
    "common.shut-the-box": N_("Shut the Box"),
    "common.no-answer": N_("The box is not answering."),
    "common.no-pin": N_(
        'This box has no PIN yet. Put pin = "…" under [web] in its settings file, and start it '
        "again."
    ),
    "common.pin-is-in-the-terminal": N_("The simulator prints its PIN in the terminal."),
    "pupils.show": N_("Show who sits where"),
    "pupils.hide": N_("Hide the names"),
    "common.lock": meaning("forget the PIN", "Lock"),
    # These label the links.
    "common.pages": N_("Pages"),
    "common.play": meaning("the simulator's page", "Play"),
    "common.names": N_("Names"),
    "common.board": meaning("the scoreboard", "Board"),
    "common.records": N_("Records"),
    "common.settings": N_("Settings"),
    "common.room": N_("Room"),
    "common.which-box": N_("Which box:"),
    # These describe dice, lids and cards.
    "common.die": N_("A die showing {face}"),
    "common.tumbling-die": N_("A tumbling die"),
    "common.lids": N_("Lids"),
    "common.open-lids": N_("Open: {lids}"),
    "common.no-open-lids": N_("Open: none"),
    "common.cards": N_("Cards"),
    "common.ace": meaning("on an ace", "A"),
    "common.jack": meaning("on a jack", "J"),
    "common.queen": meaning("on a queen", "Q"),
    # The box gives these names to seats. `named`, in parts.js, finds them by the stored name.
    "common.unnamed": UNNAMED,
    **{f"common.name:{stored}": message for stored, message in GIVEN_NAMES.items()},
    # These go with scores and marks.
    "common.player": N_("Player"),
    "common.total": N_("Total"),
    "common.chips": N_("Chips"),
    "common.wins": N_("{name} wins!"),
    "common.name-and-score": N_("{name}: {score}"),
    "common.right": meaning("answers", "Right"),
    "common.sum": N_("sum {total}"),
    "common.difference": N_("difference {total}"),
    "common.product": N_("product {total}"),
    "common.wrong": meaning("answers", "Wrong"),
    # These are in the list of matches.
    "common.no-matches": N_("No matches yet."),
    "common.older-matches": N_("Older matches"),
    "common.struck-out": N_("struck out"),
    "common.unfinished": N_("unfinished"),
}
