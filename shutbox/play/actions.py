"""The names of where play stands, of how the lids lie, and of what a player can do about it."""

from typing import Literal

Stage = Literal[
    "lobby",
    "due",  # a turn is due, and has no throw yet
    "playing",  # a throw awaits its move
    "ended",  # the turn is over, and its score is up
    "waiting",  # for other boxes
    "result",  # of a round, or of the match
]

# The lids, while a throw awaits its move.
Lie = Literal[
    "fix",  # a counted lid is up
    "choose",  # none is pending
    "stuck",  # none is pending, and the throw allows no move
    "part",  # those pending are part of a move
    "ok",  # they are a move
    "wrong",  # they are part of no move
    "against-the-rule",  # they add up to the throw, and the game allows fewer moves than that
    "astray",  # one was shut to point in the menu, or is not in the game
]

Action = Literal[
    "start",  # a match
    "join",  # another box's match
    "begin",  # the all-play match that this box hosts
    "throw",
    "count",  # the move, and throw again
    "end-turn",  # with no move
    "move-on",  # from a score or a result
    "wrong-try",  # a child's, which is marked and earns a hint
    "take-best-move",  # the top hint, which keeps the turn off the leaderboards
    # These four change what is shown, and not the game.
    "remind",  # which lids are out of place
    "hint",
    "ask-no-move",  # the box cannot see real dice, so it takes the player's word
    "ask-trust",  # or tell whether a broken lid is part of their move
]
