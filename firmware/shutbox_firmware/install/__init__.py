"""This package prepares a card, tries an upgrade, and checks a box that has been installed."""
