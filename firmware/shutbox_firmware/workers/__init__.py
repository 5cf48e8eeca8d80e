"""Work that is done off the game loop."""
