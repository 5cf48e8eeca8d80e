"""Sets the date from a phone or a linked box, and dates the evenings that had none."""
