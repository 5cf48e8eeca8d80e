"""`shutbox sim` runs boxes on mock pins, to be played in a browser."""
