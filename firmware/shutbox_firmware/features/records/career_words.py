"""Holds the words of a player's page."""

from shutbox.wording.words import N_, Table, meaning, plural

WORDS: Table = {
    "player.title": N_("Player · Shut the Box"),
    "player.title-of": N_("{name} · Shut the Box"),
    "player.unknown": N_("This box knows no such player. Choose one from the records."),
    "player.erased": N_("This player has been erased."),
    "player.no-turns": N_("No turns that count yet."),
    # These are about the player's form.
    "player.form": meaning("how well somebody has been playing", "Form"),
    "player.picture": N_("Scores over time, as in the table below"),
    "player.about-turns": N_("Each dot is a turn, oldest first."),
    "player.about-runs": plural(
        "Each dot is the average of about {count} turn, oldest first.",
        "Each dot is the average of about {count} turns, oldest first.",
    ),
    "player.about-best-play": N_(
        "Low is good. The dashed line is what best play averages: {score}."
    ),
    "player.from": meaning("a date", "From"),
    # These are about their bests.
    "player.bests": N_("Bests"),
    "player.best-turn": N_("Lowest turn"),
    "player.best-match": N_("Lowest match total"),
    "player.in-turns": plural("in {count} turn", "in {count} turns"),
    "player.boxes-shut": N_("Boxes shut"),
    # These are for head to head.
    "player.head-to-head": N_("Head to head"),
    "player.about-rivals": N_(
        "Finished matches that both played, under any rules. Lost counts those that the other won."
    ),
    "player.no-rivals": N_("No finished match against another player yet."),
    "player.against": N_("Against"),
    "player.matches": N_("Matches"),
    "player.won": meaning("how many matches", "Won"),
    "player.lost": meaning("how many matches", "Lost"),
    "player.against-the-box": N_("Against the box"),
    "player.level": meaning("the rival's", "Level"),
    "player.more-rivals": plural("And {count} more player.", "And {count} more players."),
}
