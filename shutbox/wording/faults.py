"""Everything that can be wrong with the box. docs/installing.md says what to do about each.

A fault that has arguments is given them where it is found: LID_CHATTERS.about(lid=5).
"""

from typing import NamedTuple

from shutbox.referee.view import Fault
from shutbox.wording.words import Words, later


def _urgent(label: str, sentence: str) -> Fault:
    return Fault(label, sentence)


def _minor(label: str, sentence: str) -> Fault:
    return Fault(label, sentence, urgent=False)


# Saving.
DISK_STALLED = _urgent(
    later("Not saving"), later("The box is not saving: the disk is not answering.")
)
CANNOT_WRITE = _urgent(
    later("Not saving"), later("The box is not saving: cannot write in {folder} ({error}).")
)
STORE_REFUSED = _urgent(later("Not saving"), later("The box is not saving: {error}."))
RESTORING = _urgent(
    later("Restoring: wait"), later("A backup is being put in place. Play goes on in a moment.")
)
BACKLOG_OVERFLOWED = _minor(
    later("Matches not saved"),
    later(
        "More matches were played while the box could not save than it can hold. "
        "The oldest are lost."
    ),
)
STORE_EMPTY = _minor(
    later("Old scores damaged"),
    later("The store of scores was found empty, so a new one was started."),
)
STORE_RESCUED = _minor(
    later("Old scores damaged"),
    later(
        "The saved scores were damaged, and are kept aside as {aside}. "
        "Matches rescued from them: {matches}. Turns: {turns}."
    ),
)
GAME_RESTORED = _minor(
    later("Game was damaged"), later("The saved game was damaged, and has been put right.")
)
GAME_REBUILT = _minor(
    later("Game was damaged"),
    later("The saved game was damaged, and has been rebuilt from its throws. Check the settings."),
)
TURN_LOST = _minor(
    later("Game was damaged"),
    later("The saved game was damaged, so its turn starts again. Check the settings."),
)
MATCH_LOST = _minor(
    later("Game was damaged"), later("The saved game was damaged, and its match cannot go on.")
)
GAME_SHORTENED = _minor(
    later("Game shortened"),
    later("The saved game's rounds or target were over {most}, and have been cut to that."),
)

# The switches and the panel.
BUTTON_STUCK = _urgent(
    later("Button stuck"), later("The button is stuck down. Free it, or check its wires.")
)
LID_CHATTERS = _urgent(
    later("Lid {lid} chatters"),
    later("Lid {lid} chatters. Check its wires and magnet, or mark it broken in the lid test."),
)
LID_ON_TRUST = _minor(
    later("Lid {lid} is broken"), later("Lid {lid} is marked broken, and is taken on trust.")
)
I2C_IS_OFF = _urgent(
    later("No display"), later("No display: I2C is off. Run 'sudo raspi-config nonint do_i2c 0'.")
)
I2C_FORBIDDEN = _urgent(
    later("No display"), later("No display: no permission to use the I2C bus. Join the i2c group.")
)
PANEL_SILENT = _urgent(
    later("No display"), later("No display answers at {address}. Check its four wires.")
)

# The settings, the pages and the link.
DOUBTFUL_SETTING = _minor(later("Check the settings"), "{warning}")
NO_SCOREBOARD = _minor(later("No scoreboard"), later("No scoreboard: {error}."))
NO_LINK = _minor(later("No link"), later("No link: {trouble}."))
NAME_IN_USE = _minor(later("Name in use"), later("Another box is called {name}."))
BOX_RENAMED = _urgent(
    later("Box renamed"), later("This match knows this box as {name}: choose New.")
)
HOST_AWAY = _urgent(later("Host is away"), later("{host}, which hosts this match, is away."))
SCORES_DIFFER = _urgent(
    later("Scores differ"),
    later("The host has other scores for this match than this box has: choose New."),
)
BOX_TOO_OLD = _urgent(
    later("Drop the old box"),
    later(
        "{name} has an older shutbox, which cannot follow a match this long: drop it with menu 4."
    ),
)
UNKNOWN_RULE = _minor(
    later("Upgrade to join"),
    later("{host} offers a game with {rule}, which this box does not know. Upgrade it to join."),
)

# Bugs.
GAME_FAILED = _minor(
    later("Game fault"), later("The game has failed ({error}). Past matches are kept. See the log.")
)
COACH_FAILED = _minor(later("Coach fault"), later("The coach has failed. See the log."))
SAVER_FAILED = _urgent(later("Saver fault"), later("The saver has failed ({error}). See the log."))
SCREEN_FAILED = _urgent(
    later("Screen fault"), later("The screen has failed ({error}). See the log.")
)
CHORES_FAILED = _urgent(
    later("Chores fault"), later("The chores have failed ({error}). See the log.")
)
LINK_FAILED = _urgent(later("Link fault"), later("The link has failed ({error}). See the log."))
COMPETITION_FAILED = _urgent(
    later("Competition fault"), later("The competition has failed ({error}). See the log.")
)
PAGES_FAILED = _urgent(
    later("Web server fault"), later("The web server has failed ({error}). See the log.")
)


class Trouble(NamedTuple):
    """Why there is no link. It is the argument of NO_LINK, and the room's page shows it too."""

    clause: str
    broker: str = ""
    error: str = ""  # as the system or the broker put it

    def said(self, say: Words) -> str:
        return say(self.clause, broker=self.broker, error=self.error)


NOT_SET_UP = later("this box has no [link] settings")
NO_MQTT_LIBRARY = later("paho-mqtt is not installed: run 'pip install .[link]'")
BAD_CA_FILE = later("cannot use ca_file {error}")
BAD_BROKER_NAME = later("cannot use the broker at {broker}: no host has that name")
BROKER_UNUSABLE = later("cannot use the broker at {broker} ({error})")
BROKER_REFUSES = later("the broker refuses this box ({error})")
BROKER_SILENT = later("the broker at {broker} does not answer")
BROKER_SILENT_OR_UNTRUSTED = later(
    "the broker at {broker} does not answer, or its certificate is not trusted"
)


def label_of(fault: Fault, say: Words) -> str:
    return say(fault.label, **dict(fault.arguments))


def sentence_of(fault: Fault, say: Words) -> str:
    arguments = {
        key: value.said(say) if isinstance(value, Trouble) else value
        for key, value in fault.arguments
    }
    return say(fault.sentence, **arguments)
