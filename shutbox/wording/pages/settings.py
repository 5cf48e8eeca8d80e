"""The landlord's page. The labels of the rules' values are in wording/rules.py."""

from shutbox.variants import VARIANTS
from shutbox.wording.pages import Table
from shutbox.wording.rules import KEYS, Value
from shutbox.wording.words import Words, later, meaning

WORDS: Table = {
    "settings.title": later("Settings · Shut the Box"),
    "settings.pin": later("PIN"),
    "settings.unlock": meaning("with the PIN", "Open"),
    "settings.playing": later("Rules and options"),
    "settings.save": later("Save"),
    "settings.saved": later("Saved. A match that is under way keeps its rules."),
    # The keys of [game]. A rule has the menu's label, unless it is given another below.
    **{f"settings.{key.replace('_', '-')}": KEYS[key].label for key in VARIANTS},
    "settings.next-match": later("The next match"),
    "settings.game": later("Game"),
    "settings.players": later("Players"),
    "settings.about-players": later("Once guests sit down, the number follows them."),
    "settings.ends": later("Ends by"),
    "settings.rounds": meaning("how many", "Rounds"),
    "settings.target": later("Target"),
    "settings.about-target": later("The total that ends the match. Leave it blank for the usual."),
    "settings.about-knockout": later(
        "The total that puts a player out. Leave it blank for the usual."
    ),
    "settings.flips": later("Flips"),
    "settings.one-die": later("One die"),
    "settings.scoring": later("Scoring"),
    "settings.chips": later("Chips"),
    "settings.dice": later("Dice"),
    "settings.outright": later("A shut box wins outright"),
    "settings.about-outright": later("Whoever shuts every lid wins, once the round is over."),
    # The keys of [table].
    "settings.table": later("The table"),
    "settings.mode": later("Mode"),
    "settings.level": later("Class level"),
    "settings.lesson": later("Lesson"),
    "settings.about-lesson": later(
        "Boxes with the same number get the same dice. Leave it blank for dice of its own."
    ),
    "settings.team": later("The class is one team"),
    "settings.about-team": later("It plays against its own best total."),
    "settings.locked": later("Lock the box's menu"),
    "settings.about-locked": later(
        "Takes the rules, giving up, class mode, the lid test, the language and Off "
        "out of the menu."
    ),
    "settings.naming": later("Guests may name seats"),
    "settings.about-naming": later("Anybody on the network can sit down from a phone."),
    "settings.rival": later("Rival"),
    "settings.chances": later("Show who is winning"),
    "settings.about-chances": later(
        "The board shows each player's chance. It needs a match of rounds, with no chips, digital "
        "scores or win outright."
    ),
    "settings.hints": later("Hints"),
    "settings.about-hints": later("Without them, a tap gives only the first hint, which is words."),
    "settings.review": later("Review each turn"),
    "settings.about-review": later("Shows how many points its choices cost against best play."),
    "settings.large": later("Large type"),
    "settings.about-large": later("Fills the box's screen with the one number that matters."),
    "settings.sound": later("Sound"),
    "settings.about-sound": later("The box's beeps and tunes."),
    "settings.voice": later("Voice"),
    "settings.about-voice": later("The box calls the game aloud. It needs a speaker."),
    "settings.language": later("Language"),
    # Striking out.
    "settings.striking": later("Strike out a match"),
    "settings.about-striking": later("It stays in the records, and joins no leaderboard."),
    "settings.strike": later("Strike out"),
    "settings.struck": later("Struck out."),
    "settings.restore": later("Restore"),
    "settings.restored": later("Restored."),
    # Erasing.
    "settings.erasing": later("Erase"),
    "settings.about-erasing": later("This cannot be undone."),
    "settings.name-to-erase": later("A name, from every record"),
    "settings.choose-a-name": later("Choose a name"),
    "settings.erase-name": later("Erase the name"),
    "settings.confirm-erase-name": later("Erase {name} from every record?"),
    "settings.name-erased": later("{name} is erased."),
    "settings.erase-all": later("Erase all records"),
    "settings.confirm-erase-all": later("Erase all records, for good?"),
    "settings.all-erased": later("All records are erased."),
}
ABOUT_THE_LANGUAGE = later(
    "Of the box's screen and voice, the worksheets and the rules card. "
    "A page follows its browser's language."
)
MODES = {
    "game": Value(meaning("mode", "Game"), later("The box does the sums")),
    "class": Value(
        meaning("mode", "Class"), later("Pupils do the sums"), later("The box marks each try")
    ),
}

# What erasing all records will do.
ERASES = later("This erases {contents}.")
ERASES_SEASONS = later("These seasons go, with their tables: {seasons}.")
STOPS_A_COMPETITION = later("The competition that is on will stop, with any match of it.")
KEEPS = later("The settings stay, and so do the players who were added on the Players page.")
KEEPS_THE_MATCH = later("The match that is being played goes on.")
OTHER_BOXES_KEEP = later(
    "Linked boxes keep their own records, and give back the players and competitions."
)


def about_a_change(key: str, value: object, say: Words) -> str:
    """Return a sentence that says what a key of [table] will become."""
    values = MODES if key == "mode" else KEYS[key].values if key in KEYS else {}
    if value in values:
        value = say(values[str(value)].label)
    elif value is None or isinstance(value, bool):
        value = say(meaning("a setting", "on") if value else meaning("a setting", "off"))
    return say(
        "“{setting}” will be: {value}.", setting=say(str(WORDS[f"settings.{key}"])), value=value
    )


# Why settings are not saved. A field, and a choice, go by their labels on the page.
NOT_IN_RANGE = later("{field} must be a whole number from 1 to {most}.")
NOT_A_CHOICE = later("{field} has no such choice on this box.")
CANNOT_BOTH_BE = later(
    "{field} cannot be “{choice}” while {other_field} is “{other_choice}”. Change one of them."
)
