"""Shows every linked box on one page, on a box or on a laptop."""
