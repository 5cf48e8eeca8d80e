"""The page on which guests sit down."""

from shutbox.wording.pages import Table
from shutbox.wording.pages.refusals import NAMING_IS_OFF
from shutbox.wording.words import later

WORDS: Table = {
    "names.title": later("Names · Shut the Box"),
    "names.heading": later("Who is playing?"),
    "names.closed": NAMING_IS_OFF,
    "names.name": later("Your name"),
    "names.sit": later("I'm playing"),
    "names.which": later("Which one are you?"),
    "names.in-group": later("{name} ({group})"),
    "names.regulars": later("Or tap your name"),
    # The lists.
    "names.now": later("Playing now"),
    "names.no-name": later("no name"),
    "names.claim": later("That's me"),
    "names.claim-seat": later("That's me, in seat {seat}"),
    "names.type-first": later("Type your name first, then tap again."),
    "names.next": later("Next match"),
    "names.nobody": later("Nobody has sat down yet."),
    "names.rematch": later("They played last, and go again unless somebody else sits down."),
    "names.after-a-fixture": later("A competition's match comes first."),
    "names.later": later("Waiting after that"),
    "names.leave": later("Not playing"),
    "names.leave-name": later("{name} is not playing"),
    # What has happened.
    "names.seated": later("{name} is in the next match."),
    "names.queued": later("{name} is waiting: the next match is full."),
    "names.already": later("{name} is in already. If you are somebody else, add an initial."),
    "names.claimed": later("{name} is in seat {seat} of this match."),
    "names.left": later("{name} is not playing."),
}
