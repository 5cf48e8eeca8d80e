"""Works out what a restore will change, so that the user is told before it is done."""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from shutbox.play.game import Game
from shutbox.play.players import Person
from shutbox.play.resume import differences
from shutbox.wording.rule_labels import label_of
from shutbox.wording.words import Words
from shutbox_firmware.features.backup import carrying_over, words
from shutbox_firmware.settings.words import about_a_change
from shutbox_firmware.store import folder as files
from shutbox_firmware.store import state
from shutbox_firmware.store.census import Census, census_of
from shutbox_firmware.store.corruption import Corrupt


@dataclass(frozen=True)
class Contents:
    census: Census
    game: Game


@dataclass(frozen=True)
class Preview:
    now: Contents | None  # It is None if the box has no records, or cannot read them.
    then: Contents
    was_damaged: bool
    erased: list[Person]  # These are in the backup, and have been erased since.
    present: carrying_over.Present

    def sentences(self, say: Words) -> list[str]:
        lines = [say(words.BACKUP_HAS, contents=self.then.census.listed(say))]
        if self.was_damaged:
            lines.append(say(words.DAMAGE_LEFT_OUT))
        if self.now:
            lines.append(say(words.BOX_HAS, contents=self.now.census.listed(say)))
        if self.erased and not self.present.is_hub:  # At the hub, they are offered as a choice.
            lines.append(say(words.ERASED_AT_THE_HUB, names=in_a_list(self.erased)))
        if self.present.has_peers:
            lines.append(say(words.BOXES_GIVE_BACK if self.present.is_hub else words.HUB_KEEPS))
            lines.append(say(words.STARTS_IN_THE_LOBBY))
        game = self.then.game
        if not self.now:
            return [*lines, say(words.GAME_WILL_BE, game=_game(game, say))]
        old = self.now.game
        if old.under_way:
            lines.append(say(words.MATCH_STOPS))
        if _game(old, say) != _game(game, say):
            lines.append(say(words.GAME_CHANGES, old=_game(old, say), new=_game(game, say)))
        changes = differences(old.options, game.options)
        changes.pop("names", None)
        lines += [about_a_change(key, value, say) for key, value in changes.items()]
        if old.options.locked and game.options.locked:
            lines.append(say(words.STAYS_LOCKED))
        return lines


def in_full(person: Person) -> str:
    return f"{person.name} ({person.group})" if person.group else person.name


def in_a_list(people: list[Person]) -> str:
    return ", ".join(map(in_full, people))


def _game(game: Game, say: Words) -> str:
    return label_of(game.rules, classroom=None, head_start=False, say=say)


def preview_of(ready: Path, state_dir: Path, was_damaged: bool) -> Preview:
    """Compare the checked backup with the store that it would replace."""
    saved, present = saved_in(state_dir), carrying_over.present_in(state_dir)
    with closing(files.connect(ready, read_only=True)) as db:
        game = state.read_game(db, saved.file if saved else state.saved_settings(db)).game
        then = Contents(census_of(db), carrying_over.as_restored(db, game, present, saved))
        erased = sorted(carrying_over.erased_since(db, present), key=lambda p: (p.group, p.name))
    now = None
    if saved:
        with suppress(*carrying_over.UNREADABLE), carrying_over.reading(state_dir) as db:
            now = Contents(census_of(db), saved.game)
    return Preview(now, then, was_damaged, erased, present)


def saved_in(state_dir: Path) -> state.Saved | None:
    """Return the game and the settings in the folder's store, or None if it cannot be opened."""
    with suppress(*carrying_over.UNREADABLE):
        if (state_dir / files.STORE).stat().st_size:
            with carrying_over.reading(state_dir) as db:
                try:
                    file = state.saved_settings(db)
                    return state.Saved(state.read_game(db, file).game, file)
                except Corrupt:  # The user must still be told what history would be replaced.
                    return state.as_new()
    return None
