"""Shows the match on a board for a TV."""
