"""The board for a TV."""
