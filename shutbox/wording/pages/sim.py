"""The simulator's page."""

from shutbox.wording.pages import Table
from shutbox.wording.words import later, meaning

WORDS: Table = {
    "sim.needs-scripts": later("The simulator needs JavaScript."),
    "sim.about-all-play": later(
        "For one match on all the boxes, press Menu on one and choose 8, then 3. "
        "Tap the others to join."
    ),
    "sim.sound": meaning("a tick box, to hear the box's sounds", "Speaker"),
    # The help.
    "sim.help": later("How to play"),
    "sim.help-roll": later("Tap the red button to roll the dice."),
    "sim.help-shut": later(
        "Shut lids that add up to the dice: for 8, shut 8, or 3 and 5, or 1, 2 and 5. "
        "Then tap to roll again. If a game has another rule, the screen says so."
    ),
    "sim.help-score": later(
        "When no lids add up, your turn is over. The lids that are still open count against you."
    ),
    "sim.help-win": later("The lowest total wins. Shut every lid and you score 0."),
    "sim.help-hint": later("Stuck? Tap before you shut a lid, and the box gives a hint."),
    "sim.help-no-move": later(
        'If no lids add up, tap with no lid shut: that says "no move". '
        "In class, the box helps after a wrong try."
    ),
    "sim.help-menu": later(
        "Menu has the other games. To choose, shut the lid with that number, and tap."
    ),
    "sim.help-take-back": later(
        "Shut a wrong lid? Lift it again. Gave up, or ended the match, by mistake? Press Menu, "
        "shut 8 and tap, then shut 4 and tap. That takes it back, until the box rolls or a new "
        "match starts."
    ),
    "sim.close-help": later("Back to the box"),
    # The keyboard.
    "sim.keys": later("Keys"),
    "sim.space": meaning("key", "Space"),
    "sim.backspace": meaning("key", "Backspace"),
    "sim.keys-for-lids": later("{first} to {last} flip a lid"),
    "sim.keys-for-more-lids": later("{keys} (the next keys along) are lids 10 and up"),
    "sim.key-for-button": later("{key} is the red button"),
    "sim.key-for-menu": later("{key} opens the menu"),
    "sim.key-for-lifting": later("{key} lifts all the lids"),
    "sim.keys-for-boxes": later("{left} {right} change box"),
    # A box.
    "sim.box": later("The box"),
    "sim.screen": later("The screen"),
    "sim.lid": later("Lid {number}"),
    "sim.blinking-lid": later("Lid {number}, move this lid"),
    "sim.tap": meaning("large, on the button, over 'to roll'", "Tap"),
    "sim.to-roll": meaning("small, on the button, under 'Tap'", "to roll"),
    "sim.lift": later("Lift all the lids"),
    "sim.menu": later("Menu"),
    # A box that is dark.
    "sim.connecting": later("Connecting to the box…"),
    "sim.asleep": later("Asleep. Tap the button to wake it."),
    "sim.off": later("This box is switched off. Press Switch on to start it again."),
    "sim.switch-on": later("Switch on"),
    "sim.stopped-screen": later("Switched off"),
    "sim.stopped": later("The simulator has stopped. To start it again, run {command}"),
}
