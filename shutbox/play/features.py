from collections.abc import Callable
from typing import NamedTuple


class BoxFeatures(NamedTuple):
    """What this box has besides its lids."""

    web: bool = False
    name: str = ""  # in its room, if it is linked
    new_key: Callable[[], str] = str  # for each match
