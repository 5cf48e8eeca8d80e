"""This package has the loop that owns the game, and the clock that drives it."""
