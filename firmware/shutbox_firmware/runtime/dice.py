from random import SystemRandom

from shutbox.variants import Dice

SOURCE = SystemRandom()


def roll(count: int) -> Dice:
    """Roll fair dice, using the operating system's randomness."""
    return tuple(SOURCE.randint(1, 6) for _ in range(count))
