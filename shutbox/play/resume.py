"""Resume a saved game, under a settings file that may have changed since."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from shutbox.play.game import Game
from shutbox.play.lessons import with_settings_restored
from shutbox.play.options import Options
from shutbox.rules import KEPT_BY_A_NAMED_GAME, Rules


@dataclass(frozen=True)
class FileSettings:
    """This holds the game's part of the settings file."""

    rules: Rules
    options: Options
    name: str = ""  # This is the named game, if the file gives one.
    keys: frozenset[str] | None = None  # These are the keys that it gives, if that was recorded.


def resumed(game: Game, then: FileSettings, now: FileSettings) -> Game:
    """Keep what was chosen at the box, except for the keys that the file has changed since."""
    changes = _changed_keys(then, now)
    # A changed key can clash with a choice, such as class mode with real dice. The file wins.
    for given_up in _choices_to_give_up(game, now):
        with suppress(ValueError):
            game = game.with_settings(**given_up | changes)
            break
    game = replace(game, broken=game.broken & game.rules.lids, file_names=now.options.names)
    if game.fixture and game.fixture.rules.tiles > game.rules.tiles:
        game = replace(game, fixture=None)
    return replace(game, stage="lobby", abandoned_at=None) if game.has_too_few_lids else game


def _choices_to_give_up(game: Game, file: FileSettings) -> Iterator[dict[str, Any]]:
    """Yield each way to put some of the box's choices back to the file's, with the fewest first."""
    in_the_file = differences(game.rules, file.rules) | {"mode": file.options.mode}
    for count in range(len(in_the_file) + 1):
        yield from map(dict, combinations(in_the_file.items(), count))


def _changed_keys(then: FileSettings, now: FileSettings) -> dict[str, Any]:
    values = vars(now.rules) | vars(now.options)
    keys = {"tiles", *differences(then.rules, now.rules), *differences(then.options, now.options)}
    if then.keys is not None and now.keys is not None:
        keys |= now.keys - then.keys  # A new line counts even if it states the default.
        if now.name != then.name:
            keys |= vars(now.rules).keys() - {*KEPT_BY_A_NAMED_GAME}
    if "scoring" in keys:
        keys.add("target")  # A target for sums is far too long for counts.
    return {key: value for key, value in values.items() if key in keys}


def with_locks_of(present: Game, restored: Game) -> Game:
    """Keep the menu locked, and naming off, if they are so on the box that a backup is put on."""
    own = present.assignment.own_options if present.assignment else present.options

    def locked(options: Options) -> Options:
        is_locked, has_naming = options.locked or own.locked, options.naming and own.naming
        return replace(options, locked=is_locked, naming=has_naming)

    assignment = restored.assignment
    if assignment:
        assignment = replace(assignment, own_options=locked(assignment.own_options))
    return replace(restored, options=locked(restored.options), assignment=assignment)


def with_guests_forgotten(game: Game, file: FileSettings) -> Game:
    """Give the next match the settings file's names again. One under way keeps its own."""
    game = with_settings_restored(game)
    if game.head_starts:
        game = replace(game, head_starts=())
    if not game.queue and game.options.names == file.options.names:
        return game
    game = game.with_settings(names=file.options.names, players=file.rules.players)
    return replace(game, queue=(), known=())


def differences(old: Rules | Options, new: Rules | Options) -> dict[str, Any]:
    """Return the keys that have changed, with their new values."""
    return {key: value for key, value in vars(new).items() if value != getattr(old, key)}
