"""One match on several linked boxes, of which one is the host."""
