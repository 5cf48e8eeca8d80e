"""This package holds the state of play as immutable values, with the steps between them."""
