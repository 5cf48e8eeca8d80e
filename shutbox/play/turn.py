"""A turn is one player's throws, and the lids that those have left open."""

from dataclasses import dataclass, replace

from shutbox.variants import Dice, Lids, Move


@dataclass(frozen=True)
class Throw:
    """A throw holds the dice, and the move that was made with them."""

    dice: Dice  # This is empty for real dice, which the box cannot see.
    move: Move = ()  # This is empty until a move is counted.


@dataclass(frozen=True)
class Turn:
    """A turn may be finished or still under way."""

    seat: int
    round: int  # Play-off rounds are numbered on from the last ordinary round.
    open: Lids
    throws: tuple[Throw, ...] = ()
    coached: bool = False  # A turn that took the best-move hint joins no leaderboard.
    given_up: bool = False

    @property
    def dice(self) -> Dice:
        return self.throws[-1].dice if self.throws else ()

    def thrown(self, dice: Dice) -> "Turn":
        return replace(self, throws=(*self.throws, Throw(dice)))

    def moved(self, move: Move) -> "Turn":
        throws = (*self.throws[:-1], Throw(self.dice, move))
        return replace(self, open=self.open.difference(move), throws=throws)
