"""Serves leaderboards, each player's page, past matches and the export."""
