"""This package has all that a player reads or hears, as whole messages with their arguments."""
