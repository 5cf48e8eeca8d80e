"""The draw, the order of play and the tables, as pure functions."""
