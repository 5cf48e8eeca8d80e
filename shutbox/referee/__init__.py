"""The referee turns gestures into actions, applies them to the game, and makes a view of it."""
