"""The simulator's page."""

from shutbox.wording.pages import Table
from shutbox.wording.words import later, meaning

WORDS: Table = {
    "sim.needs-scripts": later("The simulator needs JavaScript."),
    "sim.about-all-play": later(
        "For all-play, open one box's menu and choose 8, then 3. Tap the others to join."
    ),
    "sim.sound": later("Sound"),
    "sim.room": later("Room"),
    # The keyboard.
    "sim.keys": later("Keys"),
    "sim.space": meaning("key", "Space"),
    "sim.backspace": meaning("key", "Backspace"),
    "sim.keys-for-lids": later("{first} to {last}{more} flip a lid"),
    "sim.key-for-button": later("{key} is the button; hold it for the menu"),
    "sim.key-for-lifting": later("{key} lifts them all"),
    "sim.keys-for-boxes": later("{left} {right} change box"),
    # A box.
    "sim.box": later("The box"),
    "sim.screen": later("The screen"),
    "sim.lid": later("Lid {number}"),
    "sim.blinking-lid": later("Lid {number}, move this lid"),
    "sim.roll": later("Roll"),
    "sim.lift": later("Lift all the lids"),
    "sim.hold": later("Hold for the menu"),
    "sim.connecting": later("Connecting to the box…"),
    "sim.stopped": later("The simulator has stopped."),
}
