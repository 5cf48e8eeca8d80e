"""A player picks the number of players by shutting the lid that has it."""

from dataclasses import dataclass

from shutbox.moves import NO_LIDS
from shutbox.variants import Lids


@dataclass(frozen=True)
class Pointing:
    """This tracks the number that the lids point at.

    A knock, or lids left over from a turn, point at none.
    """

    shut: Lids = NO_LIDS  # These were shut since the screen came up, and are still down.
    lifted: int | None = None  # This left-over lid has just been lifted, perhaps to point with.
    kept: int | None = None  # This was pointed at as the menu opened, and stays without its lid.

    def moved(self, before: Lids, after: Lids, astray: Lids) -> "Pointing":
        if before == after:
            return self
        left_over = before - after - self.shut - astray
        lifted = min(left_over) if len(left_over) == 1 else None
        return Pointing((self.shut | (after - before)) & after, lifted, self.kept)

    @property
    def number(self) -> int | None:
        return min(self.shut) if len(self.shut) == 1 else None
