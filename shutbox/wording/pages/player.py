"""A player's page."""

from shutbox.wording.pages import Table, plural
from shutbox.wording.words import later, meaning

WORDS: Table = {
    "player.title": later("Player · Shut the Box"),
    "player.title-of": later("{name} · Shut the Box"),
    "player.unknown": later("This box knows no such player. Choose one from the records."),
    "player.erased": later("This player has been erased."),
    "player.no-turns": later("No turns that count yet."),
    # Form.
    "player.form": meaning("how well somebody has been playing", "Form"),
    "player.picture": later("Scores over time, as in the table below"),
    "player.about-turns": later("Each dot is a turn, oldest first."),
    "player.about-runs": plural(
        "Each dot is the average of about {count} turn, oldest first.",
        "Each dot is the average of about {count} turns, oldest first.",
    ),
    "player.about-best-play": later(
        "Low is good. The dashed line is what best play averages: {score}."
    ),
    "player.from": meaning("a date", "From"),
    # Bests.
    "player.bests": later("Bests"),
    "player.best-turn": later("Lowest turn"),
    "player.best-match": later("Lowest match total"),
    "player.in-turns": plural("in {count} turn", "in {count} turns"),
    "player.boxes-shut": later("Boxes shut"),
    # Head to head.
    "player.head-to-head": later("Head to head"),
    "player.about-rivals": later(
        "Finished matches that both played, under any rules. Lost counts those that the other won."
    ),
    "player.no-rivals": later("No finished match against another player yet."),
    "player.against": later("Against"),
    "player.matches": later("Matches"),
    "player.won": meaning("how many matches", "Won"),
    "player.lost": meaning("how many matches", "Lost"),
    "player.against-the-box": later("Against the box"),
    "player.level": meaning("the rival's", "Level"),
    "player.more-rivals": plural("And {count} more player.", "And {count} more players."),
}
