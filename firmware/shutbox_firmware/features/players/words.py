"""The roster's page."""

from shutbox.wording.words import N_, Table, meaning, plural

WORDS: Table = {
    "players.link": meaning("the roster", "Players"),
    "players.title": N_("Players · Shut the Box"),
    "players.name": meaning("of a player", "Name"),
    "players.group": N_("Group (optional)"),
    "players.add": N_("Add"),
    "players.adding": N_("Add a player"),
    "players.importing": N_("Add a whole list"),
    "players.about-lists": N_(
        "One name a line, with any group after a comma. A spreadsheet's columns can be pasted, "
        "or saved as .xlsx or CSV."
    ),
    "players.paste": N_("Paste the names"),
    "players.added": N_("Added: {added}. Here already: {known}."),
    "players.count": plural("{count} player", "{count} players"),
    "players.search": N_("Find a name or a group"),
    "players.more": plural(
        "And {count} more. Search to find them.", "And {count} more. Search to find them."
    ),
    "players.page": N_("Their scores"),
    "players.save": N_("Save"),
    "players.saved": N_("{name} is saved."),
    "players.same-as": N_("The same person as"),
    "players.choose": N_("Choose a player"),
    "players.merge": N_("Merge"),
    "players.confirm-merge": N_("Give all of {name}'s scores to {other}? This cannot be undone."),
    "players.merged": N_("{name} is now {other}."),
    "players.erase": meaning("a player", "Erase"),
    "players.confirm-erase": N_(
        "Erase {name} from every record, on every linked box? Their scores stay, with no name."
    ),
    "players.classes": N_("Classes"),
    "players.about-classes": N_(
        "Tick each group that is a class. Its names then need the PIN, on every box."
    ),
    "players.erased": N_("{name} is erased."),
}
