"""Turns a scene into the panel's pixels. Only this package measures pixels."""
