"""Lists the reasons for refusing a request. The server translates them, so they need no ids."""

from shutbox.wording.words import N_, plural

# Any request can get these.
NO_SUCH_PAGE = N_("There is no such page. This box has {pages}")
WRONG_HOST = N_(
    "This box does not answer to that name. Use {address}\n"
    "To give it more names, see [web] hosts in its settings."
)
ANOTHER_SITE = N_("This box only answers its own pages.")
TOO_SLOW = N_("The body took too long to come.")
NO_RECORDS = N_("The records are not to be had: {error}")

# A change that asks first gives this.
QUESTION_IS_STALE = N_(
    "Something changed while the question was open, so nothing was done. Try again."
)

# A simulator of several boxes gives these.
NO_SUCH_BOX = N_("There is no box of that name.")
SWITCHED_OFF = N_("This box is switched off. Switch it on from the Play page.")

# These say that a limit has been reached.
BUSY = N_("The box is busy.")
TOO_MANY_VISITORS = N_("The box has too many visitors.")
TOO_MANY_LIVE_PAGES = N_("The limit is {most} live pages, and {most_each} for a device.")
TOO_MANY_EXPORTS = N_("The limit is {most} exports, and {most_each} for a device.")

# These are about naming a seat.
NAMING_IS_OFF = N_("Naming is turned off on this box.")
SEAT_IS_TAKEN = N_("Somebody else has just taken that seat, or its match is over.")
TOO_MANY_NAMES = N_("Too many names at once. Wait a minute.")

# These are about the PIN.
NO_PIN_IS_SET = N_("Settings are closed until the file sets a pin under [web].")
NEEDS_THE_PIN = N_("This needs the PIN.")
WRONG_PIN = N_("That is not the PIN.")
TOO_MANY_WRONG_PINS = plural(
    "Too many wrong PINs. Try again in {count} second.",
    "Too many wrong PINs. Try again in {count} seconds.",
)

# The teacher's page gives these.
NOT_LINKED = N_("This box is not linked, so it cannot start a lesson.")
LESSON_HAS_BEGUN = N_("Another lesson has just begun, so this one was not started.")
NO_GROUPS = N_("Nobody is at a box yet.")
BAD_DATE = N_("A date must be like 2030-03-14.")
