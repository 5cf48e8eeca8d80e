"""Reports the version of shutbox that is installed."""

from functools import cache
from importlib import metadata


@cache
def installed() -> str:
    """Return a version such as 0.2.0. A copy from a card adds its fingerprint: 0.2.0+1a2b3c4d."""
    return metadata.version("shutbox")
