"""The landlord's page. The labels of the rules' values are in wording/rules.py."""

from shutbox.variants import VARIANTS
from shutbox.wording.rules import KEYS
from shutbox.wording.words import N_, Table, meaning
from shutbox_firmware.settings.words import TABLE_WORDS

WORDS: Table = {
    "settings.title": N_("Settings · Shut the Box"),
    "settings.pin": N_("PIN"),
    "settings.unlock": meaning("with the PIN", "Open"),
    "settings.playing": N_("Rules and options"),
    "settings.save": N_("Save"),
    "settings.saved": N_("Saved. A match that is under way keeps its rules."),
    # The keys of [game]. A rule has the menu's label, unless it is given another below.
    **{f"settings.{key.replace('_', '-')}": KEYS[key].label for key in VARIANTS},
    "settings.next-match": N_("The next match"),
    "settings.game": N_("Game"),
    "settings.players": N_("Players"),
    "settings.about-players": N_("Once guests sit down, the number follows them."),
    "settings.ends": N_("Ends by"),
    "settings.rounds": meaning("how many", "Rounds"),
    "settings.target": N_("Target"),
    "settings.about-target": N_("The total that ends the match. Leave it blank for the usual."),
    "settings.about-knockout": N_(
        "The total that puts a player out. Leave it blank for the usual."
    ),
    "settings.flips": N_("Flips"),
    "settings.one-die": N_("One die"),
    "settings.scoring": N_("Scoring"),
    "settings.chips": N_("Chips"),
    "settings.dice": N_("Dice"),
    "settings.outright": N_("A shut box wins outright"),
    "settings.about-outright": N_("Whoever shuts every lid wins, once the round is over."),
    **TABLE_WORDS,
    # Striking out.
    "settings.striking": N_("Strike out a match"),
    "settings.about-striking": N_("It stays in the records, and joins no leaderboard."),
    "settings.strike": N_("Strike out"),
    "settings.struck": N_("Struck out."),
    "settings.restore": N_("Restore"),
    "settings.restored": N_("Restored."),
    # Erasing.
    "settings.erasing": N_("Erase"),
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

# What erasing all records will do.
ERASES = N_("This erases {contents}.")
ERASES_SEASONS = N_("These seasons go, with their tables: {seasons}.")
STOPS_A_COMPETITION = N_("The competition that is on will stop, with any match of it.")
KEEPS = N_("The settings stay, and so do the players who were added on the Players page.")
KEEPS_THE_MATCH = N_("The match that is being played goes on.")
OTHER_BOXES_KEEP = N_(
    "Linked boxes keep their own records, and give back the players and competitions."
)


# Why settings are not saved. A field, and a choice, go by their labels on the page.
NOT_IN_RANGE = N_("{field} must be a whole number from 1 to {most}.")
NOT_A_CHOICE = N_("{field} has no such choice on this box.")
CANNOT_BOTH_BE = N_(
    "{field} cannot be “{choice}” while {other_field} is “{other_choice}”. Change one of them."
)
