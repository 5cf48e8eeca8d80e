"""The labels of the keys of [table]."""

from shutbox.wording.rules import KEYS, Value
from shutbox.wording.words import N_, Table, Words, meaning

TABLE_WORDS: Table = {
    "settings.table": N_("The table"),
    "settings.mode": N_("Mode"),
    "settings.level": N_("Class level"),
    "settings.lesson": N_("Lesson"),
    "settings.about-lesson": N_(
        "Boxes with the same number get the same dice. Leave it blank for dice of its own."
    ),
    "settings.team": N_("The class is one team"),
    "settings.about-team": N_("It plays against its own best total."),
    "settings.locked": N_("Lock the box's menu"),
    "settings.about-locked": N_(
        "Takes the rules, giving up, class mode, the lid test, the language and Off "
        "out of the menu."
    ),
    "settings.naming": N_("Guests may name seats"),
    "settings.about-naming": N_("Anybody on the network can sit down from a phone."),
    "settings.rival": N_("Rival"),
    "settings.chances": N_("Show who is winning"),
    "settings.about-chances": N_(
        "The board shows each player's chance. It needs a match of rounds, with no chips, digital "
        "scores or win outright."
    ),
    "settings.hints": N_("Hints"),
    "settings.about-hints": N_("Without them, a tap gives only the first hint, which is words."),
    "settings.review": N_("Review each turn"),
    "settings.about-review": N_("Shows how many points its choices cost against best play."),
    "settings.large": N_("Large type"),
    "settings.about-large": N_("Fills the box's screen with the one number that matters."),
    "settings.sound": N_("Sound"),
    "settings.about-sound": N_("The box's beeps and tunes."),
    "settings.voice": N_("Voice"),
    "settings.about-voice": N_("The box calls the game aloud. It needs a speaker."),
    "settings.language": N_("Language"),
}
MODES = {
    "game": Value(meaning("mode", "Game"), N_("The box does the sums")),
    "class": Value(
        meaning("mode", "Class"), N_("Pupils do the sums"), N_("The box marks each try")
    ),
}


def about_a_change(key: str, value: object, say: Words) -> str:
    """Return a sentence that says what a key of [table] will become."""
    values = MODES if key == "mode" else KEYS[key].values if key in KEYS else {}
    if value in values:
        value = say(values[str(value)].label)
    elif value is None or isinstance(value, bool):
        value = say(meaning("a setting", "on") if value else meaning("a setting", "off"))
    return say(
        "“{setting}” will be: {value}.",
        setting=say(str(TABLE_WORDS[f"settings.{key}"])),
        value=value,
    )
