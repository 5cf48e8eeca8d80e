from shutbox.moves import NO_LIDS
from shutbox.variants import Lids


class Pointing:
    """Which number the lids point at. A knock, or lids left over from a turn, point at none."""

    def __init__(self) -> None:
        self._shut_since = NO_LIDS

    def lids_moved(self, before: Lids, after: Lids) -> None:
        self._shut_since = (self._shut_since | (after - before)) & after

    @property
    def number(self) -> int | None:
        return min(self._shut_since) if len(self._shut_since) == 1 else None
