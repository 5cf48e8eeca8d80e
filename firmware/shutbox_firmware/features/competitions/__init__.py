"""Knockouts, round robins, league nights and seasons."""
