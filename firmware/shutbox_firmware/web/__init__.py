"""The pages and streams that the box serves."""
