"""Lists the words of the rules card, which must fit one side of A5."""

from shutbox.wording.words import N_, Table, meaning

WORDS: Table = {
    "rules.title": N_("Shut the Box: how to play"),
    "rules.link": N_("Rules card"),
    "rules.aim": N_("Shut as many lids as you can. Those left open are your score."),
    "rules.winner": N_("The lowest total wins."),
    "rules.starting": meaning("a heading on the rules card", "To start"),
    "rules.how-to-start": N_(
        "Shut the one lid that says how many are playing, and tap the button."
    ),
    "rules.turn": N_("Your turn"),
    "rules.throw": N_("Lift all the lids. Tap to throw."),
    "rules.shut": N_(
        "Shut lids that add up to the dice. For 8, that could be 8, or 3 and 5, or 1, 3 and 4."
    ),
    "rules.count": N_(
        "Tap to count them and throw again. Until you tap, you may change your mind."
    ),
    "rules.end": N_(
        "When no lids make the throw, your turn is over. Shut all of them, and you score 0."
    ),
    "rules.other-games": N_("This is the classic game. In the others, do as the screen says."),
    "rules.lights": N_("The lights"),
    "rules.steady": meaning("a light", "Steady:"),
    "rules.about-steady": N_("that lid is good."),
    "rules.blinking": meaning("a light", "Blinking:"),
    "rules.about-blinking": N_("move that lid."),
    "rules.stuck": N_("Stuck?"),
    "rules.about-stuck": N_("Tap for a hint."),
    "rules.menu": N_("The menu"),
    "rules.how-to-choose": N_("Hold the button for 3 seconds, flip a lid, and tap."),
    # These must match the menu's labels.
    "rules.take-back": N_("Take back"),
    "rules.game": N_("Game"),
    "rules.players": N_("Players"),
    "rules.rival": N_("Rival"),
    "rules.match": N_("Match"),
    "rules.class": N_("Class"),
    "rules.language": N_("Language"),
    "rules.more": N_("More"),
    "rules.back": meaning("to the page or screen before", "Back"),
    "rules.real-dice": N_(
        "For real dice, choose 2 and 7. They need no taps: when you are stuck, lift the lids."
    ),
    "rules.magnets": N_(
        "The lids hold magnets, which are dangerous if swallowed. "
        "If a lid splits, stop and tell an adult."
    ),
}
