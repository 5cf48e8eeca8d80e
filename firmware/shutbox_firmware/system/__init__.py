"""These services run outside the game's sandbox, each from its own unit in systemd/."""
