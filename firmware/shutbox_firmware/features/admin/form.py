"""The settings page's choices, and its refusals, in words that need no settings file."""

from collections.abc import Mapping
from dataclasses import asdict
from itertools import combinations
from typing import Any, get_args

from shutbox.play.game import Game
from shutbox.play.options import Level, Options, RivalsLevel
from shutbox.play.play_modes import play_mode_for
from shutbox.rules import LONGEST, MAX_PLAYERS, Rules
from shutbox.variants import GAMES, VARIANTS, offered
from shutbox.wording.rules import Value, game_and_gist, value_of
from shutbox.wording.words import Words
from shutbox_firmware import languages
from shutbox_firmware.features.admin import words as page
from shutbox_firmware.settings.file import changed
from shutbox_firmware.settings.words import MODES

_MOST = {"players": MAX_PLAYERS, "lesson": 999, **LONGEST}
_RULE_KEYS = asdict(Rules()).keys()


def _words_for(key: str, value: object) -> Value:
    return MODES[str(value)] if key == "mode" else value_of(key, value)


def choices(say: Words) -> dict[str, list[dict[str, str]]]:
    """For each key that takes a word. The page lists `short`, and explains the chosen one."""

    def choice(key: str, value: str) -> dict[str, str]:
        words = _words_for(key, value)
        short, detail = say(words.label), say(words.detail)
        # Released: a label that can stand with no explanation.
        label = game_and_gist(value, say) if key == "name" else detail if key == "flips" else short
        more = words.more and say(words.more)
        return {"value": value, "label": label, "short": short, "detail": detail, "more": more}

    values = {key: offered(key) for key in VARIANTS}
    values |= {"level": list(get_args(Level)), "mode": list(MODES), "name": list(GAMES)}
    values["rival"] = list(get_args(RivalsLevel))
    lists = {key: [choice(key, value) for value in listed] for key, listed in values.items()}
    about = say(page.ABOUT_THE_LANGUAGE)
    lists["language"] = [
        {"value": tag, "label": name, "short": name, "detail": about, "more": ""}
        for tag, name in languages.own_names().items()
    ]
    return lists


def _as_read(given: Mapping[str, object]) -> dict[str, Any] | None:
    """These keys among the defaults, or None if that makes no game."""
    of_rules = {key: value for key, value in given.items() if key in _RULE_KEYS}
    of_table = {key: value for key, value in given.items() if key not in _RULE_KEYS}
    try:
        rules, options = changed("game", Rules(), of_rules), changed("table", Options(), of_table)
        play_mode_for(rules, options)
    except ValueError:
        return None
    return asdict(rules) | asdict(options)


def what_is_wrong(given: Mapping[str, object], game: Game, say: Words) -> str:
    """Finds the value, or the two, that were refused. Empty if no field of the page is to blame."""

    def label(key: str) -> str:
        words = page.WORDS.get(f"settings.{key.replace('_', '-')}")
        return say(words) if isinstance(words, str) else ""

    wanted = asdict(game.rules) | asdict(game.options)
    for key, value in given.items():
        if key not in wanted or not label(key):
            return ""
        if not (read := _as_read({key: value})):
            refusal = page.NOT_IN_RANGE if key in _MOST else page.NOT_A_CHOICE
            return say(refusal, field=label(key), most=_MOST.get(key))
        wanted[key] = read[key]
    for one, other in combinations([*VARIANTS, "mode"], 2):
        if not _as_read({one: wanted[one], other: wanted[other]}):
            return say(
                page.CANNOT_BOTH_BE,
                field=label(one),
                choice=say(_words_for(one, wanted[one]).label),
                other_field=label(other),
                other_choice=say(_words_for(other, wanted[other]).label),
            )
    return ""
