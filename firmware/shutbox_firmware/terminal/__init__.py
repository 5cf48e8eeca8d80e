"""What the commands share: asking the user, and guarding an output file."""

FIRST_SIMULATED_BOX = "red"  # This is its folder, inside the simulator's.
