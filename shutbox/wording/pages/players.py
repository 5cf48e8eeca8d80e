"""The roster's page."""

from shutbox.wording.pages import Table, plural
from shutbox.wording.words import later, meaning

WORDS: Table = {
    "players.link": meaning("the roster", "Players"),
    "players.title": later("Players · Shut the Box"),
    "players.name": meaning("of a player", "Name"),
    "players.group": later("Group (optional)"),
    "players.add": later("Add"),
    "players.adding": later("Add a player"),
    "players.importing": later("Add a whole list"),
    "players.about-lists": later(
        "One name a line, with any group after a comma. A spreadsheet's columns can be pasted, "
        "or saved as .xlsx or CSV."
    ),
    "players.paste": later("Paste the names"),
    "players.added": later("Added: {added}. Here already: {known}."),
    "players.count": plural("{count} player", "{count} players"),
    "players.search": later("Find a name or a group"),
    "players.more": plural(
        "And {count} more. Search to find them.", "And {count} more. Search to find them."
    ),
    "players.page": later("Their scores"),
    "players.save": later("Save"),
    "players.saved": later("{name} is saved."),
    "players.same-as": later("The same person as"),
    "players.choose": later("Choose a player"),
    "players.merge": later("Merge"),
    "players.confirm-merge": later(
        "Give all of {name}'s scores to {other}? This cannot be undone."
    ),
    "players.merged": later("{name} is now {other}."),
    "players.erase": meaning("a player", "Erase"),
    "players.confirm-erase": later(
        "Erase {name} from every record, on every linked box? Their scores stay, with no name."
    ),
    "players.erased": later("{name} is erased."),
}
