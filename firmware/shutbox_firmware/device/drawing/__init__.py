"""This package turns a scene into the panel's pixels. No other package measures pixels."""
