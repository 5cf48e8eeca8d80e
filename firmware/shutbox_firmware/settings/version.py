"""Which shutbox this is."""

from functools import cache
from importlib import metadata


@cache
def installed() -> str:
    """Such as 0.2.0. A copy that came on a card adds its fingerprint: 0.2.0+1a2b3c4d."""
    return metadata.version("shutbox")
