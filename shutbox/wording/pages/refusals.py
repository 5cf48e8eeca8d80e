"""Why the box turns a visitor's request down. The server says these, so they need no ids."""

from shutbox.wording.pages import plural
from shutbox.wording.words import later

# Any request.
NO_SUCH_PAGE = later("There is no such page. This box has {pages}")
WRONG_HOST = later(
    "This box does not answer to that name. Use {address}\n"
    "To give it more names, see [web] hosts in its settings."
)
ANOTHER_SITE = later("This box only answers its own pages.")
TOO_SLOW = later("The body took too long to come.")
NO_RECORDS = later("The records are not to be had: {error}")

# A simulator of several boxes.
NO_SUCH_BOX = later("There is no box of that name.")
SWITCHED_OFF = later("This box is switched off. Switch it on from the Play page.")

# Limits.
BUSY = later("The box is busy.")
TOO_MANY_VISITORS = later("The box has too many visitors.")
TOO_MANY_LIVE_PAGES = later("The limit is {most} live pages, and {most_each} for a device.")
TOO_MANY_EXPORTS = later("The limit is {most} exports, and {most_each} for a device.")

# Names.
NAMING_IS_OFF = later("Naming is turned off on this box.")
SEAT_HAS_SCORES = later("That seat has scores, so it keeps its name for this match.")
SEAT_IS_TAKEN = later("Somebody else has just taken that seat, or its match is over.")
TOO_MANY_NAMES = later("Too many names at once. Wait a minute.")

# The PIN.
NO_PIN_IS_SET = later("Settings are closed until the file sets a pin under [web].")
NEEDS_THE_PIN = later("This needs the PIN.")
WRONG_PIN = later("That is not the PIN.")
TOO_MANY_WRONG_PINS = plural(
    "Too many wrong PINs. Try again in {count} second.",
    "Too many wrong PINs. Try again in {count} seconds.",
)

# The teacher's page.
NOT_LINKED = later("This box is not linked, so it cannot start a lesson.")
NO_GROUPS = later("Nobody is at a box yet.")
BAD_DATE = later("A date must be like 2030-03-14.")
