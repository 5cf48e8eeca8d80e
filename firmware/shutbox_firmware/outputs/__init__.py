"""From a view to pixels, LEDs and tunes."""
