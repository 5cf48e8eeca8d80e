"""Keeps the game and its history on disk. docs/design.md describes the format."""
