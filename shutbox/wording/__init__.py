"""Everything that a player reads or hears, as whole messages with their arguments."""
