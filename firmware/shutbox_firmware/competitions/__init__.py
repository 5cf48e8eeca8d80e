"""Keeps competitions in the store, and gets their matches played on the boxes of a room."""
