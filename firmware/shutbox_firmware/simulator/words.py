"""These are the words of the simulator's page and of the projector's page."""

from shutbox.wording.words import N_, Table, meaning, plural

WORDS: Table = {
    "sim.needs-scripts": N_("The simulator needs JavaScript."),
    "sim.about-all-play": N_(
        "For one match on all the boxes, press Menu on one and choose 5, then 3. "
        "Tap the others to join."
    ),
    "sim.sound": meaning("a tick box, to hear the box's sounds", "Speaker"),
    "sim.no-voice": N_("The box's voice is on, but this browser cannot speak."),
    # These are in the help.
    "sim.help": N_("How to play"),
    "sim.help-roll": N_("Tap the red button to roll the dice."),
    "sim.help-shut": N_(
        "Shut lids that add up to the dice: for 8, shut 8, or 3 and 5, or 1, 2 and 5. "
        "Then tap to roll again. If a game has another rule, the screen says so."
    ),
    "sim.help-score": N_(
        "When no lids add up, your turn is over. The lids that are still open count against you."
    ),
    "sim.help-win": N_("The lowest total wins. Shut every lid and you score 0."),
    "sim.help-hint": N_("Stuck? Tap before you shut a lid, and the box gives a hint."),
    "sim.help-real-dice": N_(
        "Roll your own dice, and shut lids that add up to them. Go on until no lids do, and then "
        "lift them all. Those that were open count against you, and the lowest total wins."
    ),
    "sim.help-no-move": N_(
        'If no lids add up, tap with no lid shut: that says "no move". '
        "In class, the box helps after a wrong try."
    ),
    "sim.help-menu": N_(
        "Menu has the other games. Click a line of it, or flip the lid with that number and tap."
    ),
    "sim.help-take-back": N_(
        "Shut a wrong lid? Lift it again. Gave up, or ended the match, by mistake? Press Menu, "
        "and choose Take back. That works until the box rolls or a new match starts."
    ),
    "sim.close-help": N_("Back to the box"),
    # These describe the keyboard.
    "sim.keys": N_("Keys"),
    "sim.space": meaning("key", "Space"),
    "sim.backspace": meaning("key", "Backspace"),
    "sim.escape": meaning("key", "Esc"),
    "sim.keys-for-lids": N_("{first} to {last} flip a lid"),
    "sim.keys-for-more-lids": N_("{keys} (the next keys along) are lids 10 and up"),
    "sim.key-for-button": N_("{key} is the red button"),
    "sim.key-for-menu": N_("{key} opens the menu"),
    "sim.keys-in-the-menu": N_("{up} {down} move in it, and {back} goes back"),
    "sim.key-for-lifting": N_("{key} lifts all the lids"),
    "sim.keys-for-boxes": N_("{left} {right} change box"),
    # These label the parts of a box.
    "sim.box": N_("The box"),
    "sim.screen": N_("The screen"),
    "sim.lid": N_("Lid {number}"),
    "sim.blinking-lid": N_("Lid {number}, move this lid"),
    "sim.tap": meaning("large, on the button, over 'to roll'", "Tap"),
    "sim.to-roll": meaning("small, on the button, under 'Tap'", "to roll"),
    "sim.lift": N_("Lift all the lids"),
    "sim.menu": N_("Menu"),
    # These explain why a box is dark.
    "sim.connecting": N_("Connecting to the box…"),
    "sim.asleep": N_("Asleep. Tap the button to wake it."),
    "sim.off": N_("This box is switched off. Press Switch on to start it again."),
    "sim.switch-on": N_("Switch on"),
    "sim.stopped-screen": N_("Switched off"),
    "sim.stopped": N_("The simulator has stopped. To start it again, run {command}"),
    # These are for a tablet that has no box, or cannot reach it.
    "sim.finding": N_("Finding you a box…"),
    "sim.all-taken": N_(
        "All the boxes are taken. Tell your teacher. You will get the next one that is free."
    ),
    "sim.freed": N_("This tablet has no box now."),
    "sim.take": N_("Take a box"),
    "sim.no-link-screen": N_("Not connected"),
    "sim.no-link": N_("Cannot reach the teacher's computer. Trying again…"),
    "sim.your-name": meaning("a link to the page where a child gives their name", "Your name"),
    # These are on the projector's page.
    "projector.title": N_("Get a box · Shut the Box"),
    "projector.heading": N_("Scan to get a box"),
    "projector.code": N_("A QR code of the address"),
    "projector.or-type": N_("Or type this address in the browser:"),
    "projector.other-address": N_("Try another address"),
    "projector.no-network": N_("This computer is on no network. Join the tablets' Wi-Fi."),
    "projector.stale": N_("The simulator is not answering."),
    "projector.class": meaning("a link to the teacher's console", "Class"),
    "projector.count": plural("{taken} of {count} box taken", "{taken} of {count} boxes taken"),
    "projector.free": meaning("a box that no tablet has", "Free"),
    "projector.taken": meaning("a box that a tablet has", "Taken"),
    "projector.away": meaning("a box whose tablet is not connected", "Taken, away"),
    "projector.open-freeing": N_("Free a box…"),
    "projector.freeing": N_("Free a box"),
    "projector.about-freeing": N_(
        "Its tablet loses it, and the next tablet to ask gets it. Its game stays as it is."
    ),
    "projector.which": N_("Which box"),
    "projector.choose": meaning("in a list of boxes, before one is chosen", "Choose…"),
    "projector.away-box": N_("{name} (away)"),
    "projector.all": N_("All the boxes"),
    "projector.pin": N_("The teacher's PIN"),
    "projector.about-pin": N_("It is in your settings file, or else in the simulator's terminal."),
    "projector.do-free": meaning("a button that takes a box from its tablet", "Free"),
    "projector.cancel": N_("Cancel"),
}

# A shared simulator refuses requests with these. The server sends them, so they need no ids.
NO_TICKET = N_("This browser has no ticket. Allow cookies, and scan the code again.")
ONLY_ITS_TABLET = N_("Only the tablet that has this box can play on it.")
ONLY_ITS_TABLET_OR_THE_PIN = N_(
    "Only the tablet that has this box can change it, or the teacher with the PIN."
)
NO_SUCH_ADDRESS = N_("This computer has no such address.")
