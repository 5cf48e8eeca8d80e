"""Linked boxes. docs/linking.md has the topics and the payloads."""
