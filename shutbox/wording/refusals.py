"""The words for each reason why a change cannot be made."""

from shutbox.play.refusal import Reason
from shutbox.wording.words import later

REFUSALS: dict[Reason, str] = {
    "no-match": later("No match is on"),
    "no-turn": later("No turn is on"),
    "all-play": later("Not in all-play"),
    "one-team": later("The class is one team"),
    "seats-full": later("Every seat is taken"),
    "play-off": later("Not in a play-off"),
    "mid-round": later("Only between rounds"),
    "not-started": later("Not before it starts"),
    "host-drops": later("Ask at the first box"),
    "lone-player": later("Only one is playing"),
    "real-dice": later("Needs the box's own dice"),
    "in-class": later("Not in class"),
    "not-shared": later("The dice are not shared"),
    "big-scores": later("Not with digital scores"),
    "other-rules": later("Not with these rules"),
    "other-settings": later("Not with these settings"),
    "locked": later("The menu is locked"),
    "choice-gone": later("That choice has gone"),
    "name-taken": later("another seat has that name"),
    "nothing-to-undo": later("There is nothing to undo"),
    "throw-is-final": later("The box's roll is final"),
    "result-is-sent": later("It went to the other boxes"),
    "queue-full": later("The queue is full"),
    "competition": later("Not during a competition"),
    "result-counts": later("Ask who runs the league"),
    "no-regulars": later("Nobody is known yet"),
    "box-has-left": later("It has left already"),
    "seats-changed": later("The players have changed"),
}
