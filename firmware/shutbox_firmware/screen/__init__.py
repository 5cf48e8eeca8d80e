"""From a view to the pixels on the panel: what to say, then where to put it."""
