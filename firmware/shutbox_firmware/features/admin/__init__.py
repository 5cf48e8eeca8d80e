"""The settings page, with Health, striking out and erasing."""
