"""One player's turn: its throws, and the lids that they have left open."""

from dataclasses import dataclass, replace

from shutbox.variants import Dice, Lids, Move


@dataclass(frozen=True)
class Throw:
    """The dice, and the move that was made with them."""

    dice: Dice  # empty for real dice, which the box cannot see
    move: Move = ()  # empty until a move is counted


@dataclass(frozen=True)
class Turn:
    """Finished or not."""

    seat: int
    round: int  # play-offs carry the count on
    open: Lids
    throws: tuple[Throw, ...] = ()
    coached: bool = False  # it took the best-move hint, so it joins no leaderboard
    given_up: bool = False

    @property
    def dice(self) -> Dice:
        return self.throws[-1].dice if self.throws else ()

    def thrown(self, dice: Dice) -> "Turn":
        return replace(self, throws=(*self.throws, Throw(dice)))

    def moved(self, move: Move) -> "Turn":
        throws = (*self.throws[:-1], Throw(self.dice, move))
        return replace(self, open=self.open.difference(move), throws=throws)
