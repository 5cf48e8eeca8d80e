"""The menu: its pages as data, and the walk through them."""
