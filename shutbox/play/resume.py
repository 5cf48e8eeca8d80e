"""Picking a game up again: under settings that may have changed, and with the players' say-so."""

from dataclasses import dataclass, fields, replace

from shutbox.moves import NO_LIDS, Lids
from shutbox.play.game import Game
from shutbox.play.options import Options
from shutbox.referee.view import View
from shutbox.rules import Rules


@dataclass(frozen=True)
class FileSettings:
    """What the settings file says."""

    rules: Rules
    options: Options


def resumed(game: Game, then: FileSettings, now: FileSettings) -> Game:
    """The menu's choices last, except where the file has been changed since: the newer wins."""
    changed = {
        key: getattr(now.options, key)
        for key in (field.name for field in fields(Options))
        if getattr(now.options, key) != getattr(then.options, key)
    }
    rules = replace(game.rules, tiles=now.rules.tiles) if now.rules == then.rules else now.rules
    options = replace(game.options, **changed)
    if options.mode == "class" and rules.dice == "real":
        rules, options = (
            replace(rules, dice=now.rules.dice),
            replace(options, mode=now.options.mode),
        )
    markbook = replace(game.markbook, games=0) if "lesson" in changed else game.markbook
    game = replace(game, rules=rules, options=options, markbook=markbook)
    game = replace(game, broken=game.broken & rules.lids)
    return game.abandoned() if game.match.rules.tiles > rules.tiles else game


def worth_asking(game: Game) -> bool:
    return game.under_way or game.stage in ("ended", "waiting")


class CarryOn:
    """The question after a power cut or a long pause. It lies over the game as the menu does."""

    asking = None

    def __init__(self) -> None:
        self.closed = False

    def over(self, view: View, game: Game, down: Lids) -> View:
        return replace(view, phase="ask", lit=NO_LIDS, blinking=NO_LIDS, hint=None)

    def lids_moved(self, game: Game, before: Lids, after: Lids) -> None:
        pass

    def hold(self, game: Game) -> Game:
        self.closed = True
        return game.abandoned()

    def tap(self, game: Game) -> Game:
        self.closed = True
        return game
