"""The landlord's page. The labels of the rules' values are in wording/rules.py."""

from shutbox.wording.pages import Table
from shutbox.wording.words import later, meaning

WORDS: Table = {
    "settings.title": later("Settings · Shut the Box"),
    "settings.pin": later("PIN"),
    "settings.unlock": meaning("with the PIN", "Open"),
    "settings.save": later("Save"),
    "settings.saved": later("Saved. A match that is under way keeps its rules."),
    # The keys of [game].
    "settings.next-match": later("The next match"),
    "settings.game": later("Game"),
    "settings.players": later("Players"),
    "settings.ends": later("Ends by"),
    "settings.rounds": meaning("how many", "Rounds"),
    "settings.target": later("Target (blank: the usual)"),
    "settings.flips": later("Flips"),
    "settings.one-die": later("One die"),
    "settings.scoring": later("Scoring"),
    "settings.chips": later("Chips"),
    "settings.dice": later("Dice"),
    "settings.outright": later("A shut box wins outright"),
    # The keys of [table].
    "settings.table": later("The table"),
    "settings.mode": later("Mode"),
    "settings.level": later("Class level"),
    "settings.lesson": later("Lesson (blank: own dice)"),
    "settings.team": later("The class is one team"),
    "settings.locked": later("Lock the box's menu"),
    "settings.naming": later("Guests may name seats"),
    "settings.hints": later("Hints"),
    "settings.review": later("Review each turn"),
    "settings.large": later("Large type"),
    "settings.sound": later("Sound"),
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
    "settings.confirm-erase-all": later("Erase every match and every lesson's marks, for good?"),
    "settings.all-erased": later("All records are erased."),
}
MODES = {"game": meaning("mode", "Game"), "class": meaning("mode", "Class")}
