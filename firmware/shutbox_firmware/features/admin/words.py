"""The words of the settings page. Each setting's own label and help are in its definition."""

from shutbox.wording.words import N_, Table, meaning

WORDS: Table = {
    "settings.title": N_("Settings · Shut the Box"),
    "settings.pin": N_("PIN"),
    "settings.unlock": meaning("with the PIN", "Open"),
    "settings.playing": N_("Rules and options"),
    "settings.save": N_("Save"),
    "settings.saved": N_("Saved. A match that is under way keeps its rules."),
    "settings.next-match": N_("The next match"),
    "settings.table": N_("The table"),
    "settings.about-knockout": N_(
        "The total that puts a player out. Leave it blank for the usual."
    ),
    "settings.striking": N_("Strike out a match"),
    "settings.about-striking": N_(
        "It stays in the records, and counts in no leaderboard or competition. A competition that "
        "is still on has it played again."
    ),
    "settings.strike": N_("Strike out"),
    "settings.struck": N_("Struck out."),
    "settings.restore": N_("Restore"),
    "settings.restored": N_("Restored."),
    "settings.erasing": N_("Erase"),
    "settings.striking-and-erasing": N_("Strike out or erase"),
    "settings.about-erasing": N_("This cannot be undone."),
    "settings.name-to-erase": N_("A name, from every record"),
    "settings.choose-a-name": N_("Choose a name"),
    "settings.erase-name": N_("Erase the name"),
    "settings.confirm-erase-name": N_("Erase {name} from every record?"),
    "settings.name-erased": N_("{name} is erased."),
    "settings.erase-all": N_("Erase all records"),
    "settings.confirm-erase-all": N_("Erase all records, for good?"),
    "settings.all-erased": N_("All records are erased."),
}
ABOUT_THE_LANGUAGE = N_(
    "Of the box's screen and voice, the worksheets and the rules card. "
    "A page follows its browser's language."
)

# These say what erasing all records will do.
ERASES = N_("This erases {contents}.")
ERASES_SEASONS = N_("These seasons go, with their tables: {seasons}.")
STOPS_A_COMPETITION = N_("The competition that is on will stop, with any match of it.")
KEEPS = N_("The settings stay, and so do the players who were added on the Players page.")
KEEPS_THE_MATCH = N_("The match that is being played goes on.")
COPIES_STAY = N_("The copies under “What was replaced” stay until you delete them.")
COVERS_THE_ROOM = N_(
    "It covers every box in the room. One that is off follows when it is next on."
    " Whatever it has not yet sent is in no backup of the hub."
)

BOX_IS_ON = N_("{name} is on, so it cannot be forgotten.")

# These say why settings were not saved. Fields and choices go by their labels on the page.
NOT_IN_RANGE = N_("{field} must be a whole number from 1 to {most}.")
NOT_A_CHOICE = N_("{field} has no such choice on this box.")
CANNOT_BOTH_BE = N_(
    "{field} cannot be “{choice}” while {other_field} is “{other_choice}”. Change one of them."
)
