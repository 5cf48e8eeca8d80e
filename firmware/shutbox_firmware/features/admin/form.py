"""The form on the settings page, and its errors in the page's own words."""

from collections.abc import Mapping
from dataclasses import asdict
from itertools import combinations
from typing import Any

from shutbox.play.game import Game
from shutbox.play.options import Options
from shutbox.play.play_modes import play_mode_for
from shutbox.rules import Rules
from shutbox.variants import VARIANTS
from shutbox.wording.words import Words
from shutbox_firmware.features.admin import words
from shutbox_firmware.settings import languages
from shutbox_firmware.settings.definitions import Definition, definitions
from shutbox_firmware.settings.file import changed
from shutbox_firmware.settings.words import value_words

_INPUT_TYPES = {bool: "checkbox", int: "number", str: "text"}


def editable(section: str) -> dict[str, Definition]:
    """Return the keys that the page can set. A named game is set through its rules."""
    return {key: each for key, each in definitions(section).items() if each.label and key != "name"}


def describe_form(say: Words) -> dict[str, Any]:
    """Return the fields that the page builds its form from."""
    return {
        "name": _describe_field(definitions("game")["name"], say),
        "game": [_describe_field(each, say) for each in editable("game").values()],
        "table": [_describe_field(each, say) for each in editable("table").values()],
    }


def explain_refusal(given: Mapping[str, object], game: Game, say: Words) -> str:
    """Return which value, or which two, were refused. It is empty if no field is to blame."""
    fields = editable("game") | editable("table")
    wanted = asdict(game.rules) | asdict(game.options)
    for key, value in given.items():
        if key not in fields:
            return ""
        if not (read := _apply_to_defaults({key: value})):
            least, most = fields[key].limits or (None, None)
            if least == 1 and most:
                return say(words.NOT_IN_RANGE, field=say(fields[key].label), most=most)
            return say(words.NOT_A_CHOICE, field=say(fields[key].label))
        wanted[key] = read[key]
    for one, other in combinations([*VARIANTS, "mode"], 2):
        if not _apply_to_defaults({one: wanted[one], other: wanted[other]}):
            return say(
                words.CANNOT_BOTH_BE,
                field=say(fields[one].label),
                choice=say(value_words(one, wanted[one]).label),
                other_field=say(fields[other].label),
                other_choice=say(value_words(other, wanted[other]).label),
            )
    return ""


def _describe_field(definition: Definition, say: Words) -> dict[str, Any]:
    choices = [_describe_choice(definition.key, value, say) for value in definition.choices]
    return {
        "key": definition.key,
        "label": say(definition.label),
        "help": say(definition.help),
        "type": "select" if choices else _INPUT_TYPES[definition.type],
        "min": definition.limits and definition.limits[0],
        "choices": choices,
    }


def _describe_choice(key: str, value: object, say: Words) -> dict[str, str]:
    if key == "language":
        label, detail, more = languages.own_names()[str(value)], say(words.ABOUT_THE_LANGUAGE), ""
    else:
        choice = value_words(key, value)
        label, detail, more = say(choice.label), say(choice.detail), say(choice.more)
    return {"value": str(value), "label": label, "detail": detail, "more": more}


def _apply_to_defaults(given: Mapping[str, object]) -> dict[str, Any] | None:
    """Return the default settings with these keys changed, or None if that makes no game."""
    of_rules = {key: value for key, value in given.items() if key in editable("game")}
    of_table = {key: value for key, value in given.items() if key not in of_rules}
    try:
        rules, options = changed("game", Rules(), of_rules), changed("table", Options(), of_table)
        play_mode_for(rules, options)
    except ValueError:
        return None
    return asdict(rules) | asdict(options)
