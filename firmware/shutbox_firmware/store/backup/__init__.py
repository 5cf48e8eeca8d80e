"""Backups and restores. docs/backup.md describes the file, and why a restore is all or nothing."""
