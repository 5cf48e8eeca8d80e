from random import SystemRandom

from shutbox.variants import Dice

SOURCE = SystemRandom()


def roll(count: int) -> Dice:
    """Fair dice, from the operating system's randomness."""
    return tuple(SOURCE.randint(1, 6) for _ in range(count))
