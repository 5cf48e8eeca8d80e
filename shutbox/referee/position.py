"""A position is the state of the lids in a game, allowing for any that are marked broken."""

from dataclasses import dataclass, replace

from shutbox.moves import NO_LIDS
from shutbox.play import unseen_dice
from shutbox.play.actions import LidState
from shutbox.play.game import Game
from shutbox.referee.judge import Verdict, judge
from shutbox.variants import Lids


@dataclass(frozen=True)
class Position:
    game: Game
    sensed: Lids  # The switches of these lids say that they are down.

    @property
    def down(self) -> Lids:
        """Return the lids that are down. A broken lid is down only if the turn has shut it."""
        game = self.game
        seen = unseen_dice.lids_of(game.seen) if game.stage == "playing" else NO_LIDS
        return (self.sensed - game.broken) | (game.broken & (game.counted | seen))

    @property
    def all_up(self) -> bool:
        return not (self.sensed - self.game.broken) & self.game.match.rules.opening

    @property
    def is_set_for_a_turn(self) -> bool:
        """Return whether the lids that a due turn starts without are shut, and the rest are up."""
        return self.all_up and self.game.counted <= self.down

    @property
    def broken_lids_wanted(self) -> Lids:
        """Return the fewest broken lids that would make a move of the pending ones."""
        game = self.game
        if not game.broken or game.stage != "playing":
            return NO_LIDS
        board = game.turn.open - unseen_dice.lids_of(game.seen[:-1])
        pending, broken = (self.sensed - game.broken) & board, game.broken - self.down
        extras = (frozenset(move) - pending for move in game.moves if pending < set(move))
        return min((extra for extra in extras if extra <= broken), key=len, default=NO_LIDS)

    @property
    def trusted(self) -> Lids:
        """Return the broken lids that a tap would count. With real dice the box asks instead."""
        wanted = self.broken_lids_wanted if self.game.play_mode.sees_dice else NO_LIDS
        return wanted if wanted and judge(self.game, self.down).phase != "ok" else NO_LIDS

    @property
    def left_open(self) -> Lids:
        """Return the lids that would be open if the pending ones were counted."""
        return self.game.turn.open - self.down - self.trusted

    @property
    def with_lifted_lids_forgotten(self) -> Game:
        """Return the game as a tap takes it. A lid that was only tidied away is still shut."""
        game = self.game
        return replace(game, seen=unseen_dice.only(self.down ^ game.astray, game.seen))

    @property
    def verdict(self) -> Verdict:
        return judge(self.game, self.down | self.trusted)

    @property
    def lid_state(self) -> LidState:
        verdict = self.verdict
        if verdict.why == "astray" or verdict.why == "against-the-rule":
            return verdict.why
        return "stuck" if verdict.phase == "choose" and not self.game.moves else verdict.phase
