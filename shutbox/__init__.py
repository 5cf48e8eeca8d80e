"""The rules of Shut the Box. No I/O, no clock and no randomness: those are passed in."""
