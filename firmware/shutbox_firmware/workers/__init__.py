"""Workers do whatever is too slow for the game loop."""
