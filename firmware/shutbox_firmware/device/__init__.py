"""This package drives the pins, lights, buzzer, panel and speaker."""
