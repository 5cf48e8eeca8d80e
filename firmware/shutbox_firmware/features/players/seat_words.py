"""The page on which guests sit down."""

from shutbox.wording.words import N_, Table
from shutbox_firmware.web.refusals import NAMING_IS_OFF

WORDS: Table = {
    "names.title": N_("Names · Shut the Box"),
    "names.heading": N_("Who is playing?"),
    "names.closed": NAMING_IS_OFF,
    "names.name": N_("Your name"),
    "names.sit": N_("I'm playing"),
    "names.which": N_("Which one are you?"),
    "names.in-group": N_("{name} ({group})"),
    "names.regulars": N_("Or tap your name"),
    # The lists.
    "names.now": N_("Playing now"),
    "names.a-pupil": N_("A pupil"),
    "names.no-name": N_("no name"),
    "names.claim": N_("That's me"),
    "names.claim-seat": N_("That's me, in seat {seat}"),
    "names.type-first": N_("Type your name first, then tap again."),
    "names.next": N_("Next match"),
    "names.nobody": N_("Nobody has sat down yet."),
    "names.rematch": N_("They played last, and go again unless somebody else sits down."),
    "names.after-a-fixture": N_("A competition's match comes first."),
    "names.later": N_("Waiting after that"),
    "names.leave": N_("Not playing"),
    "names.leave-name": N_("{name} is not playing"),
    # Head starts.
    "names.head-starts": N_("Give somebody a head start"),
    "names.about-head-starts": N_(
        "These points come off their total in the next match, and in its rematches. "
        "Such a match has a leaderboard of its own."
    ),
    "names.points-for": N_("Points off for {name}"),
    "names.suggested": N_("Their past turns suggest {points}."),
    "names.needs-none": N_("Their past turns suggest none."),
    "names.no-record": N_("Too few turns to suggest one."),
    "names.use-it": N_("Use {points}"),
    "names.set": N_("Set"),
    "names.has-a-head-start": N_("{name} has a head start of {points} in the next match."),
    "names.has-no-head-start": N_("{name} has no head start."),
    # What has happened.
    "names.seated": N_("{name} is in the next match."),
    "names.queued": N_("{name} is waiting: the next match is full."),
    "names.already": N_("{name} is in already. If you are somebody else, add an initial."),
    "names.claimed": N_("{name} is in seat {seat} of this match."),
    "names.left": N_("{name} is not playing."),
}
BAD_HEAD_START = N_("A head start is a whole number from 0 to {most}.")
