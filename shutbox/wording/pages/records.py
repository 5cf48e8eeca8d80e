"""The records."""

from shutbox.wording.pages import Table, plural
from shutbox.wording.words import later, meaning

WORDS: Table = {
    "records.title": later("Records · Shut the Box"),
    "records.when": later("When"),
    "records.tonight": later("Tonight"),
    "records.this-month": later("This month"),
    "records.all-time": later("All time"),
    "records.last-night": later("Last night"),
    "records.evening": later("Evening"),
    "records.choose-an-evening": later("Any evening…"),
    "records.rules": later("Rules"),
    # Linked boxes.
    "records.where": later("Where"),
    "records.this-box": later("This box"),
    "records.whole-room": later("Whole room"),
    "records.boxes-counted": plural("From {count} box: {boxes}.", "From {count} boxes: {boxes}."),
    "records.boxes-waiting": plural("Waiting for {boxes}.", "Waiting for {boxes}."),
    "records.boxes-off": plural(
        "Missing {boxes}, which is off.", "Missing {boxes}, which are off."
    ),
    "records.boxes-silent": plural(
        "Missing {boxes}, which is not answering.", "Missing {boxes}, which are not answering."
    ),
    "records.boxes-too-old": plural(
        "Missing {boxes}, which needs an upgrade.", "Missing {boxes}, which need an upgrade."
    ),
    "records.cut-off": later("The other boxes are missing, since this one cannot reach them."),
    "records.matches-only-here": later("Those played on this box."),
    # The leaderboard.
    "records.leaderboard": later("Leaderboard"),
    "records.no-turns": later("No turns yet. Go and play!"),
    "records.no-turns-tonight": later("No turns yet tonight."),
    "records.see-last-night": later("See last night's records"),
    "records.see-evening": later("See the records of {evening}"),
    "records.no-turns-that-evening": later("No turns count for that evening."),
    "records.no-turns-by-these-rules": later("No turns count under these rules. Choose others."),
    "records.all-struck": later("Nothing counts here: the matches were struck out."),
    "records.low-is-good": later(
        "Low is good: the lowest average leads. Best play averages {score}."
    ),
    "records.boxes-shut": plural("{count} box shut", "{count} boxes shut"),
    "records.summary": plural(
        "{boxes_shut} in {count} turn: {share}%, where best play gives {best_share}%.",
        "{boxes_shut} in {count} turns: {share}%, where best play gives {best_share}%.",
    ),
    "records.no-name": later("No name"),
    "records.place": meaning("on a leaderboard", "Place"),
    "records.average": later("Average"),
    "records.turns": later("Turns"),
    "records.best": meaning("a player's best score", "Best"),
    "records.shut": meaning("how many boxes", "Shut"),
    "records.wins": meaning("how many matches", "Wins"),
    "records.slips": later("Slips"),
    "records.luck": later("Luck"),
    "records.more-players": plural("Show {count} more player", "Show {count} more players"),
    "records.about-places": plural(
        "A place takes {count} turn. Turns that took the best-move hint do not count.",
        "A place takes {count} turns. Turns that took the best-move hint do not count.",
    ),
    # Each follows its column's name.
    "records.about-average": later("points left open in a turn"),
    "records.about-turns": later("how many were played"),
    "records.about-best": later("the lowest score in one turn"),
    "records.about-shut": later("turns that shut every lid"),
    "records.about-wins": later("matches won against others"),
    "records.about-slips": later("points a turn that choices gave away, so 0 is perfect"),
    "records.about-luck": later("points a turn that the dice saved"),
    # The dice.
    "records.fairness": later("Are the dice fair?"),
    "records.about-plots": later(
        "The bars are what the box threw, under any rules. "
        "The lines are what fair dice give on average."
    ),
    "records.faces": meaning("of dice", "Faces"),
    "records.faces-empty": later("Faces: no dice thrown yet."),
    "records.faces-heading": plural("Faces, of {count} dice", "Faces, of {count} dice"),
    "records.faces-picture": later("Faces, as in the table below"),
    "records.faces-too-few": plural(
        "Too few to tell: it takes {count} more die.",
        "Too few to tell: it takes {count} more dice.",
    ),
    "records.totals": meaning("of dice", "Totals"),
    "records.totals-empty": later("Totals: no pairs thrown yet."),
    "records.totals-heading": plural("Totals, of {count} pairs", "Totals, of {count} pairs"),
    "records.totals-picture": later("Totals, as in the table below"),
    "records.totals-too-few": plural(
        "Too few to tell: it takes {count} more pair.",
        "Too few to tell: it takes {count} more pairs.",
    ),
    "records.fair": later("They look fair."),
    "records.unusual": later("Unusual, but it happens."),
    "records.unfair": later("Something looks wrong."),
    "records.strays": plural(
        "Fair dice would stray at least this far about {count} time in 100.",
        "Fair dice would stray at least this far about {count} times in 100.",
    ),
    "records.seldom-strays": later(
        "Fair dice would stray at least this far less than once in 1,000 tries."
    ),
    "records.chi-squared": plural(
        "Chi-squared is {value}, with {count} degree of freedom.",
        "Chi-squared is {value}, with {count} degrees of freedom.",
    ),
    "records.numbers": later("The numbers"),
    "records.thrown": later("Thrown"),
    "records.expected": later("Expected"),
    # Lessons.
    "records.pupils-need-the-pin": later("Pupils' names and marks need the PIN:"),
    "records.to-the-class": later("Each child's tries, from every box"),
    "records.lessons": later("Lessons"),
    "records.lesson": later("Lesson {number}"),
    "records.no-lesson": later("With no lesson number"),
    "records.group": later("Group"),
    "records.missed": later("Totals that went wrong"),
    "records.none-missed": meaning("totals that went wrong", "none"),
    # Past matches.
    "records.matches": later("Past matches"),
    "records.no-finished-turn": later("No turn was finished."),
    "records.turn-in-round": later("Round {round}: {result}"),
    "records.turn-in-play-off": later("Play-off: {result}"),
    "records.scored": later("{name} {score}"),
    "records.shut-the-box": later("{name} shut the box"),
    "records.slipped": later("slips {points}"),
    "records.coached": later("took the best-move hint"),
    "records.gave-up": later("gave up"),
    "records.move": meaning("what a throw did", "shut {lids}"),
    "records.no-move": later("no move"),
    "records.export": later("Every turn, for a spreadsheet"),
    "records.export-with-semicolons": later("The same, with semicolons"),
}
