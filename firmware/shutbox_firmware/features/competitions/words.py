"""Competitions: the landlord's page, the board's panel, and why a change is refused."""

from shutbox.wording.words import N_, Table, meaning, plural

WORDS: Table = {
    "league.title": N_("League · Shut the Box"),
    "league.heading": meaning("the page for competitions", "League"),
    "league.nothing-on": N_("No competition is on."),
    "league.not-found": N_("This box has no such night or season."),
    "league.back": N_("Back to tonight"),
    "league.pin": N_("The landlord's PIN"),
    "league.unlock": N_("Unlock"),
    # Starting.
    "league.start-one": N_("Start a competition"),
    "league.who-is-here": N_("Who is here?"),
    "league.find": N_("Find or add"),
    "league.group": N_("Group"),
    "league.all-groups": N_("All groups"),
    "league.add": N_("Add {name}"),
    "league.tick-all": N_("Tick all shown"),
    "league.untick-all": meaning("untick every player", "Clear"),
    "league.no-players": N_("Nobody yet. Type a name above."),
    "league.more-players": plural(
        "{count} more: type to find them.", "{count} more: type to find them."
    ),
    "league.which-kind": N_("What kind?"),
    "league.knockout": meaning("a competition", "Knockout"),
    "league.round-robin": N_("Round robin"),
    "league.league": N_("League night"),
    "league.about-knockout": N_("Lose, and you are out."),
    "league.about-round-robin": N_("Everybody plays everybody once."),
    "league.about-league": N_("A few matches each, for points in a season."),
    "league.season": N_("Season"),
    "league.each": N_("Matches each"),
    "league.in-all": plural(
        "{count} match of {rules}. Settings has the rules.",
        "{count} matches of {rules}. Settings has the rules.",
    ),
    "league.choose-entrants": N_("Tick from 2 to 64 players."),
    "league.start": plural("Start with {count} player", "Start with {count} players"),
    # A night.
    "league.night-of": N_("{season}: league night"),
    "league.progress": N_("{done} of {all} decided"),
    "league.champion": N_("{name} is the champion"),
    "league.won-the-night": N_("{name} wins the night"),
    "league.ended": N_("Ended early"),
    "league.called-off": N_("Called off: it counts for nothing"),
    "league.paused": N_("Paused, since nothing was played for four hours"),
    "league.up-now": N_("Up now"),
    "league.up-on": N_("On {box}"),
    "league.playing": meaning("a match", "Playing"),
    "league.playing-on": N_("Playing on {box}"),
    "league.box-is-silent": N_("{box} is not answering"),
    "league.then": meaning("the match after", "Then"),
    "league.no-free-box": N_("Waiting for a free box."),
    "league.versus": N_("{one} v {other}"),
    "league.page": N_("{page} of {pages}"),
    "league.final": N_("Final"),
    "league.semi-finals": N_("Semi-finals"),
    "league.quarter-finals": N_("Quarter-finals"),
    "league.last": N_("Last {count}"),
    "league.bye": meaning("in a draw", "bye"),
    "league.absent": meaning("in place of a score", "absent"),
    "league.gone": meaning("an entrant", "gone"),
    "league.results": N_("Matches"),
    "league.whose": N_("Whose matches"),
    # Tables.
    "league.place": meaning("short for place in a table", "#"),
    "league.nights": N_("Nights"),
    "league.won": meaning("matches", "Won"),
    "league.missed": meaning("matches", "Missed"),
    "league.lost": meaning("matches", "Lost"),
    "league.difference": meaning("short for score difference", "Diff"),
    "league.points": meaning("short for points", "Pts"),
    "league.season-table": plural(
        "{season}, after {count} night", "{season}, after {count} nights"
    ),
    "league.knockout-ties": N_(
        "A tied match has a play-off. Byes are drawn by lot, in the first round only."
    ),
    "league.round-robin-ties": N_(
        "Win 2, loss 1, absent 0. Ties go by wins among those who are level, then Diff "
        "(opponents' scores less your own), then the order of the draw."
    ),
    "league.league-ties": N_(
        "Win or bye 2, loss 1, absent 0. Ties go by Diff (opponents' scores less your own), then "
        "the order of the draw."
    ),
    "league.season-ties": N_(
        "Win or bye 2, loss 1, absent 0. Ties go by wins, then Diff (opponents' scores less your "
        "own), and then share the place."
    ),
    # Changes.
    "league.change": N_("Change"),
    "league.who-won": N_("Who won? Scores may be left out."),
    "league.score-of": N_("Score of {name}"),
    "league.save-result": N_("Save the result"),
    "league.go-ahead": N_("Go ahead?"),
    "league.about-the-records": N_(
        "The records follow a new result, and a match that is played again is struck out."
    ),
    "league.no-show": N_("{name} misses this match"),
    "league.play-later": N_("Play it later"),
    "league.play-again": N_("Play it again"),
    "league.drop-box": N_("Move it, and stop using {box}"),
    "league.use-box": N_("Use {box} again"),
    "league.close": N_("Close"),
    "league.late": N_("Late entrant"),
    "league.entered": N_("In the draw: {match}"),
    "league.who-has-gone": N_("Gone for the night"),
    "league.choose": N_("Choose a name"),
    "league.withdraw": N_("Withdraw"),
    "league.confirm-withdraw": N_(
        "Withdraw {name}? Their other matches become walkovers. They get no points for a match "
        "against somebody who has also gone, or for a bye if they have not played."
    ),
    "league.carry-on": N_("Carry on"),
    "league.end": N_("End now"),
    "league.confirm-end": N_("End it now? The results so far stand. This cannot be undone."),
    "league.call-off": N_("Call off"),
    "league.confirm-call-off": N_(
        "Call off the competition of {date}? No result will count. This cannot be undone."
    ),
    "league.done": N_("Done."),
    # Paper, files and the past.
    "league.print": N_("Print"),
    "league.results-csv": N_("Results as CSV"),
    "league.table-csv": N_("Table as CSV"),
    "league.season-csv": N_("Season as CSV"),
    "league.about-grid": N_("Each cell has the row's points against the player in that place."),
    "league.about-opponents": N_("Matches give each opponent's place: + won, - lost."),
    "league.more-in-csv": plural("And {count} more, in the CSV.", "And {count} more, in the CSV."),
    "league.seasons": N_("Seasons"),
    "league.past": N_("All nights"),
    "league.entrants": plural("{count} player", "{count} players"),
}

ERASED_PLAYER = N_("Erased player")
NO_SUCH_NIGHT = N_("This box has no such night or season.")
NO_SUCH_PLAYER = N_("One of those players is no longer on the roster. Choose again.")
ONE_IS_ON = N_("A competition is on already. End it, or call it off, first.")
NEEDS_A_SEASON = N_("A league night needs a season's name, of up to {longest} characters.")
WINNER_IS_HIGHER = N_(
    "The lower score wins. Tick the other player, or change the scores, or leave them empty."
)
BAD_TOTALS = N_("Give both scores or neither, each from 0 to {highest}.")

# What a change will undo.
MATCH_STOPS = N_("{one} v {other} is being played, and will stop.")
RESULT_IS_WIPED = N_("{winner}'s win over {loser} will be wiped.")
TITLE_IS_LOST = N_("{name} will no longer be the champion.")

# Why a change is refused.
TOO_FEW = N_("A competition needs at least 2 players.")
TOO_MANY = N_("A competition holds 64 players at most.")
ENTERED_TWICE = N_("That player is in the draw already.")
NOT_ENTERED = N_("That player is not in the draw.")
MATCH_CHANGED = N_("That match has changed meanwhile, so nothing was done. Look again.")
PLACE_IS_TAKEN = N_(
    "That match no longer fits the draw. Strike out its replay, or put the earlier round right."
)
NOT_IN_MATCH = N_("That player is not in this match.")
NO_OPPONENT = N_("That match does not have two players.")
ONE_HAS_GONE = N_("One of them has gone for the night. Enter them late to undo that.")
IS_OVER = N_("This competition is over.")
DRAW_HAS_MOVED_ON = N_(
    "It is too late to join this knockout: everybody whom they could fairly meet has begun."
)
NO_MATCHES_LEFT = N_("It is too late to join: every match of the night has begun.")
