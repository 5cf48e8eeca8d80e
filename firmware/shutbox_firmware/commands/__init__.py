"""These modules implement the `shutbox` commands that belong to no feature."""
