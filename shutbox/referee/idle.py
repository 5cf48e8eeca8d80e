"""What happens as a box is left alone, in minutes since it was last touched."""

DIM = 2
ASK = 10
DARK = 20
