"""Why a change to the roster is turned down."""

from shutbox.wording.words import later

NO_NAME = later("A player needs a name.")
TOO_LONG = later('"{text}" is too long. A name or a group has at most {most} characters.')
NOT_LETTERS = later("A name has characters that cannot be shown.")
A_SEATS_NAME = later("{name} is what a seat with no name is called. Choose another name.")
NAME_IN_USE = later("There is already a {name} in that group. If they are one person, merge them.")
NO_SUCH_PLAYER = later("That player has been merged or erased since.")
NO_SUCH_GROUP = later("There is nobody in that group.")
SAME_PLAYER = later("Choose two different players.")
ROSTER_FULL = later("A roster holds at most {most} players.")
