"""The page on which guests put names to seats."""

from shutbox.wording.pages import Table
from shutbox.wording.pages.refusals import NAMING_IS_OFF
from shutbox.wording.words import later, meaning

WORDS: Table = {
    "names.title": later("Names · Shut the Box"),
    "names.heading": later("Who is playing?"),
    "names.closed": NAMING_IS_OFF,
    "names.seat": later("Seat"),
    "names.no-name": later("no name"),
    "names.spare": meaning("a seat", "spare"),
    "names.name": meaning("of a player", "Name"),
    "names.name-for-seat": later("Name for seat {seat}"),
    "names.sit": later("Sit down"),
    "names.clear": meaning("a seat", "Clear"),
    "names.regulars": later("Regulars"),
    "names.seated": later("{name} is in seat {seat}."),
    "names.seated-in-spare": later(
        "{name} is in seat {seat}. In the lobby, shut lid {seat} to bring that seat in."
    ),
    "names.cleared": later("Seat {seat} is clear."),
}
