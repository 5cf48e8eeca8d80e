"""What the box keeps on disk. docs/design.md describes the format."""
