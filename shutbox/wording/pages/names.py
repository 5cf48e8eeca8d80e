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
    "names.a-pupil": later("A pupil"),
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
    # Head starts.
    "names.head-starts": later("Give somebody a head start"),
    "names.about-head-starts": later(
        "These points come off their total in the next match, and in its rematches. "
        "Such a match has a leaderboard of its own."
    ),
    "names.points-for": later("Points off for {name}"),
    "names.suggested": later("Their past turns suggest {points}."),
    "names.needs-none": later("Their past turns suggest none."),
    "names.no-record": later("Too few turns to suggest one."),
    "names.use-it": later("Use {points}"),
    "names.set": later("Set"),
    "names.has-a-head-start": later("{name} has a head start of {points} in the next match."),
    "names.has-no-head-start": later("{name} has no head start."),
    # What has happened.
    "names.seated": later("{name} is in the next match."),
    "names.queued": later("{name} is waiting: the next match is full."),
    "names.already": later("{name} is in already. If you are somebody else, add an initial."),
    "names.claimed": later("{name} is in seat {seat} of this match."),
    "names.left": later("{name} is not playing."),
}
BAD_HEAD_START = later("A head start is a whole number from 0 to {most}.")
