"""What the installed box does as root, outside the game's sandbox. Each has a unit in systemd/."""
