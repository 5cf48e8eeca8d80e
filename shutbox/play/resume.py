"""Picking a saved game up again, under a settings file that may have changed since."""

from dataclasses import replace
from typing import Any

from shutbox.play.game import Game
from shutbox.play.options import Options
from shutbox.record import record
from shutbox.rules import Rules


@record
class FileSettings:
    """What the settings file says."""

    rules: Rules
    options: Options


def resumed(game: Game, then: FileSettings, now: FileSettings) -> Game:
    """The menu's choices last, except where the file has been changed since: the newer wins."""
    rules = {"tiles": now.rules.tiles} if now.rules == then.rules else vars(now.rules)
    changes = rules | differences(then.options, now.options)
    try:
        game = game.with_settings(**changes)
    except ValueError:  # the file has asked for class and the menu for real dice, or the reverse
        game = game.with_settings(**changes | {"dice": now.rules.dice, "mode": now.options.mode})
    game = replace(game, broken=game.broken & game.rules.lids, file_names=now.options.names)
    if game.fixture and game.fixture.rules.tiles > game.rules.tiles:
        game = replace(game, fixture=None)
    return replace(game, stage="lobby", abandoned_at=None) if game.has_too_few_lids else game


def with_guests_forgotten(game: Game, file: FileSettings) -> Game:
    """The next match is for the file's names again. One that is under way keeps its own."""
    if game.assignment:
        from shutbox.play.lessons import with_its_own_settings  # a plain box has no use for it

        game = with_its_own_settings(game)
    if game.head_starts:
        game = replace(game, head_starts=())
    if not game.queue and game.options.names == file.options.names:
        return game
    game = game.with_settings(names=file.options.names, players=file.rules.players)
    return replace(game, queue=(), known=())


def differences(old: Rules | Options, new: Rules | Options) -> dict[str, Any]:
    """The keys that have changed, with their new values."""
    return {key: value for key, value in vars(new).items() if value != getattr(old, key)}
