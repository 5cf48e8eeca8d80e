"""`shutbox sim`: boxes on mock pins, played in a browser."""
