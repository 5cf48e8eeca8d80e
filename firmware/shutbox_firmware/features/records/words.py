"""Holds the words of the records page."""

from shutbox.wording.words import N_, Table, meaning, plural

WORDS: Table = {
    "records.title": N_("Records · Shut the Box"),
    "records.when": N_("When"),
    "records.tonight": N_("Tonight"),
    "records.this-month": N_("This month"),
    "records.all-time": N_("All time"),
    "records.last-night": N_("Last night"),
    "records.evening": N_("Evening"),
    "records.choose-an-evening": N_("Any evening…"),
    "records.rules": N_("Rules"),
    # These are about linked boxes.
    "records.where": N_("Where"),
    "records.whole-room": N_("Whole room"),
    # These are for the leaderboard.
    "records.leaderboard": N_("Leaderboard"),
    "records.no-turns": N_("No turns yet. Go and play!"),
    "records.no-turns-tonight": N_("No turns yet tonight."),
    "records.see-last-night": N_("See last night's records"),
    "records.see-evening": N_("See the records of {evening}"),
    "records.no-turns-that-evening": N_("No turns count for that evening."),
    "records.no-turns-by-these-rules": N_("No turns count under these rules. Choose others."),
    "records.all-struck": N_("Nothing counts here: the matches were struck out."),
    "records.low-is-good": N_("Low is good: the lowest average leads. Best play averages {score}."),
    "records.boxes-shut": plural("{count} box shut", "{count} boxes shut"),
    "records.summary": plural(
        "{boxes_shut} in {count} turn: {share}%, where best play gives {best_share}%.",
        "{boxes_shut} in {count} turns: {share}%, where best play gives {best_share}%.",
    ),
    "records.no-name": N_("No name"),
    "records.place": meaning("on a leaderboard", "Place"),
    "records.average": N_("Average"),
    "records.turns": N_("Turns"),
    "records.best": meaning("a player's best score", "Best"),
    "records.shut": meaning("how many boxes", "Shut"),
    "records.wins": meaning("how many matches", "Wins"),
    "records.slips": N_("Slips"),
    "records.luck": N_("Luck"),
    "records.more-players": plural("Show {count} more player", "Show {count} more players"),
    "records.about-places": plural(
        "A place takes {count} turn. Turns that took the best-move hint do not count.",
        "A place takes {count} turns. Turns that took the best-move hint do not count.",
    ),
    # Each of these follows its column's name.
    "records.about-average": N_("points left open in a turn"),
    "records.about-turns": N_("how many were played"),
    "records.about-best": N_("the lowest score in one turn"),
    "records.about-shut": N_("turns that shut every lid"),
    "records.about-wins": N_("matches won against others"),
    "records.about-slips": N_("points a turn that choices gave away, so 0 is perfect"),
    "records.about-luck": N_("points a turn that the dice saved"),
    # These are about the dice.
    "records.fairness": N_("Are the dice fair?"),
    "records.about-plots": N_(
        "The bars are what was thrown, under any rules. "
        "The lines are what fair dice give on average."
    ),
    "records.faces": meaning("of dice", "Faces"),
    "records.faces-empty": N_("Faces: no dice thrown yet."),
    "records.faces-heading": plural("Faces, of {count} dice", "Faces, of {count} dice"),
    "records.faces-picture": N_("Faces, as in the table below"),
    "records.faces-too-few": plural(
        "Too few to tell: it takes {count} more die.",
        "Too few to tell: it takes {count} more dice.",
    ),
    "records.totals": meaning("of dice", "Totals"),
    "records.totals-empty": N_("Totals: no pairs thrown yet."),
    "records.totals-heading": plural("Totals, of {count} pairs", "Totals, of {count} pairs"),
    "records.totals-picture": N_("Totals, as in the table below"),
    "records.totals-too-few": plural(
        "Too few to tell: it takes {count} more pair.",
        "Too few to tell: it takes {count} more pairs.",
    ),
    "records.fair": N_("They look fair."),
    "records.unusual": N_("Unusual, but it happens."),
    "records.unfair": N_("Something looks wrong."),
    "records.strays": plural(
        "Fair dice would stray at least this far about {count} time in 100.",
        "Fair dice would stray at least this far about {count} times in 100.",
    ),
    "records.seldom-strays": N_(
        "Fair dice would stray at least this far less than once in 1,000 tries."
    ),
    "records.chi-squared": plural(
        "Chi-squared is {value}, with {count} degree of freedom.",
        "Chi-squared is {value}, with {count} degrees of freedom.",
    ),
    "records.numbers": N_("The numbers"),
    "records.thrown": N_("Thrown"),
    "records.expected": N_("Expected"),
    # These are about lessons.
    "records.pupils-need-the-pin": N_("Pupils' names need the PIN:"),
    # These are for past matches.
    "records.corrected": meaning("a match's result", "corrected"),
    "records.matches": N_("Past matches"),
    "records.no-finished-turn": N_("No turn was finished."),
    "records.turn-in-round": N_("Round {round}: {result}"),
    "records.turn-in-play-off": N_("Play-off: {result}"),
    "records.scored": N_("{name} {score}"),
    "records.shut-the-box": N_("{name} shut the box"),
    "records.slipped": N_("slips {points}"),
    "records.coached": N_("took the best-move hint"),
    "records.gave-up": N_("gave up"),
    "records.move": meaning("what a throw did", "shut {lids}"),
    "records.no-move": N_("no move"),
    "records.export": N_("Every turn, for a spreadsheet"),
    "records.export-with-semicolons": N_("The same, with semicolons"),
}
