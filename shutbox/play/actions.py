"""These types name the stages of play, the lid states, and the actions of a player."""

from typing import Literal

Stage = Literal[
    "lobby",
    "due",  # A turn is due, and has no throw yet.
    "playing",  # A throw awaits its move.
    "ended",  # The turn is over, and its score is shown.
    "waiting",  # The box is waiting for other boxes.
    "result",  # The result of a round or of the match is shown.
]

# The lids are in one of these states while a throw awaits its move. A lid is pending if it has been
# shut and is not yet counted.
LidState = Literal[
    "fix",  # A counted lid is up.
    "lift",  # With real dice, the player has begun to lift the lids, which ends the turn.
    "choose",  # No lid is pending.
    "stuck",  # No lid is pending, and the throw allows no move.
    "part",  # The pending lids are part of a move.
    "ok",  # The pending lids are a move.
    "wrong",  # The pending lids are part of no move.
    "against-the-rule",  # The pending lids add up to the throw, but the rules forbid that move.
    "astray",  # A lid is down that is no part of the turn, such as one that pointed in the menu.
]

Action = Literal[
    "start",  # Start a match.
    "join",  # Join another box's match.
    "begin",  # Begin the all-play match that this box hosts.
    "throw",
    "count",  # Count the move, and throw again.
    "end-turn",  # End the turn with no move.
    "move-on",  # Go on from a score or a result.
    "settle",  # Let a score with real dice stand.
    "wrong-try",  # Mark a child's try as wrong, and give a hint.
    "take-best-move",  # Show the best move, which keeps the turn off the leaderboards.
    # These five change what is shown, and not the game.
    "remind",  # Show which lids are out of place.
    "hint",
    "ask-no-move",  # Ask whether there is no move, since the box cannot see real dice.
    "ask-trust",  # Ask whether a broken lid is part of a move with real dice.
    "ask-correction",  # Offer to put right the score that the box took with real dice.
]
