"""Adding a list of names: its preview, and why a list or one of its rows is turned down."""

from shutbox.wording.pages import Table, plural
from shutbox.wording.words import later, meaning

WORDS: Table = {
    "list.check": later("Check the names"),
    "list.upload": later("Or choose a file"),
    "list.heading": later("Is this right?"),
    "list.about": later("Nobody has been added yet. Untick anybody who should be left out."),
    "list.columns": later("What each column holds"),
    "list.column": later("Column {number}"),
    "list.name": later("Whole name"),
    "list.first": later("First name"),
    "list.last": later("Last name"),
    "list.group": meaning("what a column holds", "Group"),
    "list.unused": meaning("a column", "Leave out"),
    "list.sheet": meaning("of a workbook", "Sheet"),
    "list.encoding": later("If the letters look wrong, read the file as"),
    "list.everybody": later("Everybody"),
    "list.add": plural("Add {count} name", "Add {count} names"),
    "list.cancel": later("Cancel"),
}

# The whole list is refused.
FILE_TOO_BIG = later("A list can be at most {most} KB.")
WORKBOOK_TOO_BIG = later("That workbook is too big. Copy the names into a new one.")
TOO_MANY_COLUMNS = later("Line {line} has more than {most} columns. Give one name a line.")
NOT_A_LIST = later("That is not a list of names. Save it as .xlsx, as CSV or as plain text.")
NO_NAMES = later("There are no names in that.")
NO_SUCH_SHEET = later('There is no sheet "{sheet}". The workbook has {sheets}.')
NO_SUCH_ENCODING = later('There is no encoding "{encoding}".')
BAD_COLUMNS = later("Each column must be name, first, last, group or -, with commas between.")
BAD_LINES = later('The lines to skip must be like 1,7-9, or "none".')
NOBODY_ADDED = later("{why} Nobody was added.")

# The user must choose.
UNCLEAR_COLUMN = later('It is not clear what column {number} holds ("{example}").')
NO_NAME_COLUMN = later("It is not clear which column holds the names.")
WHICH_SHEET = later("The workbook has more than one sheet: {sheets}.")

# These are about one row.
IN_LINE = later("Line {line}: {why}")
KNOWN = later("On the roster already.")
NAMESAKE = later("Another {name} is on the roster, in no group.")
NAMESAKE_IN = later("Another {name} is on the roster, in {groups}.")
REPEAT = later("The same as line {line}. If this is a second person, add an initial.")
SAME_NAME = later("Line {line} is also called {name}. Give one of them an initial or a nickname.")
NOT_A_PERSON = later('"{name}" may not be a person.')
OTHER_GROUP = later("The list has {name} in {group}.")
