import secrets

from shutbox.moves import Dice


def roll(count: int) -> Dice:
    """Fair dice, from the operating system's randomness."""
    return tuple(secrets.randbelow(6) + 1 for _ in range(count))
