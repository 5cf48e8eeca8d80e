"""Competitions: the landlord's page, the board's panel, and why a change is refused."""

from shutbox.wording.pages import Table, plural
from shutbox.wording.words import later, meaning

WORDS: Table = {
    "league.title": later("League · Shut the Box"),
    "league.heading": meaning("the page for competitions", "League"),
    "league.nothing-on": later("No competition is on."),
    "league.not-found": later("This box has no such night or season."),
    "league.back": later("Back to tonight"),
    "league.pin": later("The landlord's PIN"),
    "league.unlock": later("Unlock"),
    # Starting.
    "league.start-one": later("Start a competition"),
    "league.who-is-here": later("Who is here?"),
    "league.find": later("Find or add"),
    "league.group": later("Group"),
    "league.all-groups": later("All groups"),
    "league.add": later("Add {name}"),
    "league.tick-all": later("Tick all shown"),
    "league.untick-all": meaning("untick every player", "Clear"),
    "league.no-players": later("Nobody yet. Type a name above."),
    "league.more-players": plural(
        "{count} more: type to find them.", "{count} more: type to find them."
    ),
    "league.which-kind": later("What kind?"),
    "league.knockout": meaning("a competition", "Knockout"),
    "league.round-robin": later("Round robin"),
    "league.league": later("League night"),
    "league.about-knockout": later("Lose, and you are out."),
    "league.about-round-robin": later("Everybody plays everybody once."),
    "league.about-league": later("A few matches each, for points in a season."),
    "league.season": later("Season"),
    "league.each": later("Matches each"),
    "league.in-all": plural(
        "{count} match of {rules}. Settings has the rules.",
        "{count} matches of {rules}. Settings has the rules.",
    ),
    "league.choose-entrants": later("Tick from 2 to 64 players."),
    "league.start": plural("Start with {count} player", "Start with {count} players"),
    # A night.
    "league.night-of": later("{season}: league night"),
    "league.progress": later("{done} of {all} decided"),
    "league.champion": later("{name} is the champion"),
    "league.won-the-night": later("{name} wins the night"),
    "league.ended": later("Ended early"),
    "league.called-off": later("Called off: it counts for nothing"),
    "league.paused": later("Paused, since nothing was played for four hours"),
    "league.run-by": later("The box called {box} runs this. Make changes on its page."),
    "league.run-by-absent": later("The box called {box} runs this, and it is not answering."),
    "league.up-now": later("Up now"),
    "league.up-on": later("On {box}"),
    "league.playing": meaning("a match", "Playing"),
    "league.playing-on": later("Playing on {box}"),
    "league.box-is-silent": later("{box} is not answering"),
    "league.then": meaning("the match after", "Then"),
    "league.no-free-box": later("Waiting for a free box."),
    "league.versus": later("{one} v {other}"),
    "league.page": later("{page} of {pages}"),
    "league.final": later("Final"),
    "league.semi-finals": later("Semi-finals"),
    "league.quarter-finals": later("Quarter-finals"),
    "league.last": later("Last {count}"),
    "league.bye": meaning("in a draw", "bye"),
    "league.absent": meaning("in place of a score", "absent"),
    "league.gone": meaning("an entrant", "gone"),
    "league.results": later("Matches"),
    "league.whose": later("Whose matches"),
    # Tables.
    "league.place": meaning("short for place in a table", "#"),
    "league.nights": later("Nights"),
    "league.won": meaning("matches", "Won"),
    "league.missed": meaning("matches", "Missed"),
    "league.lost": meaning("matches", "Lost"),
    "league.difference": meaning("short for score difference", "Diff"),
    "league.points": meaning("short for points", "Pts"),
    "league.season-table": plural(
        "{season}, after {count} night", "{season}, after {count} nights"
    ),
    "league.knockout-ties": later(
        "A tied match has a play-off. Byes are drawn by lot, in the first round only."
    ),
    "league.round-robin-ties": later(
        "Win 2, loss 1, absent 0. Ties go by wins among those who are level, then Diff "
        "(opponents' scores less your own), then the order of the draw."
    ),
    "league.league-ties": later(
        "Win or bye 2, loss 1, absent 0. Ties go by Diff (opponents' scores less your own), then "
        "the order of the draw."
    ),
    "league.season-ties": later(
        "Win or bye 2, loss 1, absent 0. Ties go by wins, then Diff (opponents' scores less your "
        "own), and then share the place."
    ),
    # Changes.
    "league.change": later("Change"),
    "league.who-won": later("Who won? Scores may be left out."),
    "league.score-of": later("Score of {name}"),
    "league.save-result": later("Save the result"),
    "league.go-ahead": later("Go ahead?"),
    "league.not-the-records": later("The records keep the match as it was played."),
    "league.no-show": later("{name} misses this match"),
    "league.play-later": later("Play it later"),
    "league.play-again": later("Play it again"),
    "league.drop-box": later("Move it, and stop using {box}"),
    "league.use-box": later("Use {box} again"),
    "league.close": later("Close"),
    "league.late": later("Late entrant"),
    "league.entered": later("In the draw: {match}"),
    "league.who-has-gone": later("Gone for the night"),
    "league.choose": later("Choose a name"),
    "league.withdraw": later("Withdraw"),
    "league.confirm-withdraw": later(
        "Withdraw {name}? Their other matches become walkovers. They get no points for a match "
        "against somebody who has also gone."
    ),
    "league.carry-on": later("Carry on"),
    "league.end": later("End now"),
    "league.confirm-end": later("End it now? The results so far stand. This cannot be undone."),
    "league.call-off": later("Call off"),
    "league.confirm-call-off": later(
        "Call off the competition of {date}? No result will count. This cannot be undone."
    ),
    "league.done": later("Done."),
    # Paper, files and the past.
    "league.print": later("Print"),
    "league.results-csv": later("Results as CSV"),
    "league.table-csv": later("Table as CSV"),
    "league.season-csv": later("Season as CSV"),
    "league.about-grid": later("Each cell has the row's points against the player in that place."),
    "league.about-opponents": later("Matches give each opponent's place: + won, - lost."),
    "league.more-in-csv": plural("And {count} more, in the CSV.", "And {count} more, in the CSV."),
    "league.seasons": later("Seasons"),
    "league.past": later("All nights"),
    "league.entrants": plural("{count} player", "{count} players"),
}

ERASED_PLAYER = later("Erased player")
NO_SUCH_NIGHT = later("This box has no such night or season.")
NO_SUCH_PLAYER = later("One of those players is no longer on the roster. Choose again.")
RUN_ELSEWHERE = later("The box called {box} runs this. Make changes on its page.")
ONE_IS_ON = later("A competition is on already. End it, or call it off, first.")
ONE_IS_ON_ELSEWHERE = later("The box called {box} has a competition on. End that first.")
NEEDS_A_SEASON = later("A league night needs a season's name, of up to {longest} characters.")
WINNER_IS_HIGHER = later(
    "The lower score wins. Tick the other player, or change the scores, or leave them empty."
)
BAD_TOTALS = later("Give both scores or neither, each from 0 to {highest}.")
TOTALS_TOO_LONG = later(
    "With these rules a score can pass 999, and then a round robin holds {most} players at most."
)
# For each reason in shutbox/competition/model.py.
REFUSALS = {
    "too-few": later("A competition needs at least 2 players."),
    "too-many": later("A competition holds 64 players at most."),
    "entered-twice": later("That player is in the draw already."),
    "not-entered": later("That player is not in the draw."),
    "match-changed": later("That match has changed meanwhile, so nothing was done. Look again."),
    "not-in-match": later("That player is not in this match."),
    "no-opponent": later("That match does not have two players."),
    "is-over": later("This competition is over."),
    "draw-has-moved-on": later(
        "It is too late to join this knockout: everybody whom they could fairly meet has begun."
    ),
    "no-matches-left": later("It is too late to join: every match of the night has begun."),
}

# What a change will undo.
MATCH_STOPS = later("{one} v {other} is being played, and will stop.")
RESULT_IS_WIPED = later("{winner}'s win over {loser} will be wiped.")
TITLE_IS_LOST = later("{name} will no longer be the champion.")
