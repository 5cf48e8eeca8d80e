"""From gestures to actions, from actions to the game, and from the game to a view."""
