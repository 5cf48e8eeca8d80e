"""What a maker builds from. See README.md."""
