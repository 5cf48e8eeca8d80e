"""What the commands share: asking the user, and guarding an output file."""
