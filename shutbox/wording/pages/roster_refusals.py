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
ROSTER_FULL = later("A roster holds at most {most} players. Nobody was added.")

# A file, or a pasted list.
FILE_TOO_BIG = later("A list can be at most {most} KB. Nobody was added.")
NOT_TEXT = later("That is not a list of names. Save it as CSV, or as plain text.")
NO_NAMES = later("There are no names in that.")
NEEDS_A_HEADER = later(
    'Line {line} has more than a name and a group. Add a first row that says "Name" over the '
    'names, and "Group" over any groups. Nobody was added.'
)
UNCLEAR_COLUMNS = later(
    'It is not clear where the names are. Add a row that says "Name" over the names, and "Group" '
    "over the groups. Nobody was added."
)
NOT_ONE_GROUP = later(
    '"{name}" is followed by "{other}". Give only a name on each line, or add a first row that '
    'says "First name" and "Last name". Nobody was added.'
)
ALIKE = later("Two long names both shorten to '{name}'. Give one a shorter name.")
IN_LINE = later("Line {line}: {why} Nobody was added.")
