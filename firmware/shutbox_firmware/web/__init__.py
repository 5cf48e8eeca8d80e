"""Serves the box's pages and streams."""
