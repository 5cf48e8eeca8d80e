"""Drivers for the pins and the panel. The Pi and the mock run the same ones."""
