"""The roster, class lists, sitting down and head starts."""
