"""What each `shutbox` command does."""
