"""The pins, lights, buzzer, panel and speaker, and the workers that drive them."""
