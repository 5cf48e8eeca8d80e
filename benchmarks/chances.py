"""This times the chances for each throw of a match of nine players."""

import random
import time

from shutbox import Coach, Rules, dice_counts
from shutbox.play.forecast import Forecaster
from shutbox.play.game import Game
from shutbox.play.options import Options


def play_match(tiles: int, rounds: int, rounds_played: int) -> tuple[float, float]:
    """Return the milliseconds of the slowest throw, and of the work as the match starts."""
    rules, dice = Rules(tiles=tiles, rounds=rounds, players=9), random.Random(1)
    coach, forecaster = Coach(rules), Forecaster()
    game = Game.fresh(rules, Options()).started(9, "key")

    def timed() -> float:
        turn = game.turn if game.stage == "playing" else None
        began = time.perf_counter()
        forecaster.forecast(game.match, turn)
        return 1000 * (time.perf_counter() - began)

    first, throws = timed(), []
    while game.under_way and game.turn.round <= rounds_played:
        if game.stage in ("ended", "result"):
            game = game.moved_on()
            continue
        count = dice_counts(game.turn.open, rules)[0]
        game = game.thrown(tuple(dice.randint(1, 6) for _ in range(count)))
        moves = coach.moves(game.turn.open, game.turn.dice)
        game = game if moves else game.turn_ended()
        seconds = timed()
        if moves:
            game = game.moved(dice.choice(moves).lids)
            seconds += timed()
        throws.append(seconds)
    return max(throws), first
