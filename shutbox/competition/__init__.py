"""Knockouts, round robins and league nights: the draw, the order of play and the tables."""
