"""Reads the settings file, and writes settings as TOML."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from difflib import get_close_matches
from functools import partial
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any, Literal, TypeVar, cast, get_args, get_origin, get_type_hints

from shutbox.play.players import fold
from shutbox.rules import Rules, check_choice, name_of, target_of
from shutbox.variants import GAMES, VARIANTS
from shutbox_firmware import languages
from shutbox_firmware.errors import BoxError
from shutbox_firmware.settings import network
from shutbox_firmware.settings import warnings as doubts
from shutbox_firmware.settings.addresses import EVERY_NETWORK
from shutbox_firmware.settings.sections import Display, Pins, Settings
from shutbox_firmware.settings.text import (
    Statement,
    normalize_key,
    parse_list,
    parse_secret,
    parse_value,
    read_statements,
)

T = TypeVar("T")
SECTIONS: dict[str, Any] = {each.name: each.type for each in fields(Settings) if each.compare}
SECRETS = ("pin", "password")
_OTHER_WORDS = {"ssid": "name", "psk": "password", "lang": "language", "lids": "tiles"}
_TRUTH = dict.fromkeys(["true", "yes", "y", "on", "enable", "enabled"], True)
_TRUTH |= dict.fromkeys(["false", "no", "n", "off", "disable", "disabled"], False)


class SettingsError(BoxError, ValueError):
    def __init__(self, path: object, cause: str) -> None:
        self.cause = " ".join(cause.split())[:300]
        super().__init__(f"{path}: {self.cause}")


def load_settings(path: str | PathLike[str] | None) -> Settings:
    if path is None:
        return Settings()
    try:
        return _build_settings(_read_sections(Path(path)))
    except OSError as error:
        raise SettingsError(path, f"cannot read the settings: {error.strerror}") from error
    except ValueError as error:
        raise SettingsError(path, str(error)) from error


def salvage_display(path: str) -> Display:
    """Return the panel's settings from a file that is bad somewhere, to show the error with."""
    display = Display()
    with suppress(OSError, ValueError):
        for statement in read_statements(Path(path)):
            with suppress(ValueError):
                for section, key, value in _read_statement(statement):
                    if section == "display":
                        display = changed(section, display, {key: value})
    return display


def as_toml(settings: Settings) -> str:
    sections = {
        name: {key: getattr(getattr(settings, name), key) for key in get_type_hints(kind)}
        for name, kind in SECTIONS.items()
    }
    game = settings.game
    sections["game"] = {"name": name_of(game)} | sections["game"] | {"target": target_of(game)}
    lines = []
    for name, keys in sections.items():
        lines += [f"[{name}]", *(toml_line(key, value) for key, value in keys.items()), ""]
    return "\n".join(lines[:-1])


def toml_line(key: str, value: Any) -> str:
    if key in SECRETS and value:
        return f"# {key} is set"
    text = json.dumps(False if value is None else value, ensure_ascii=False)
    return f"{key} = " + (f"0x{value:X}" if key == "address" else text)


def changed(name: str, section: T, given: dict[str, Any]) -> T:
    """Return a section with some keys changed, which are checked as they are in the file."""
    values = {key: _value(key, value, _type_of(name, key)) for key, value in given.items()}
    return cast(T, replace(cast(Any, section), **values))


def _read_sections(path: Path) -> dict[str, dict[str, Any]]:
    """Return the values that the file gives, by section and key."""
    sections: dict[str, dict[str, Any]] = {name: {} for name in SECTIONS}
    for statement in read_statements(path):
        try:
            for section, key, value in _read_statement(statement):
                if sections[section].setdefault(key, value) != value:
                    raise ValueError(f"[{section}] {key} is set twice, to different values")
        except ValueError as error:
            raise ValueError(f"line {statement.line}: {error}") from error
    return sections


def _read_statement(statement: Statement) -> Iterator[tuple[str, str, object]]:
    """Yield the section, the key and the checked value of each setting in a statement."""
    section, key = statement.section, statement.key
    if statement.is_heading:
        if section not in SECTIONS:
            raise ValueError(_unknown(section, within=None))
    elif key is None:
        raise ValueError("this is neither a [heading] nor a key with an = after it")
    elif not section and key in SECTIONS:  # TOML allows game = {rounds = 5}.
        table = parse_value(statement.text) if statement.text.startswith("{") else None
        if not isinstance(table, dict):
            raise ValueError(f"[{key}] must be a section, with its keys on the lines below it")
        for typed_key, value in table.items():
            name = normalize_key(typed_key)
            yield key, name, _value(name, value, _type_of(key, name))
    else:
        if not section:  # TOML allows game.rounds = 5.
            section, _, key = key.rpartition(".")
        yield section, key, _read_value(section, key, statement.text)


def _read_value(section: str, key: str, text: str) -> object:
    kind = _type_of(section, key)
    parse = (
        parse_secret if key in SECRETS else parse_list if get_origin(kind) is tuple else parse_value
    )
    try:
        value = parse(text)
    except ValueError as error:
        raise ValueError(f"[{section}] {key} {error}") from error
    try:
        return _value(key, value, kind)
    except ValueError as error:
        raise ValueError(f"[{section}] {error}") from error


def _type_of(section: str, key: str) -> Any:
    if section not in SECTIONS or key not in _keys(section):
        raise ValueError(_unknown(key, within=section))
    return _keys(section)[key]


def _build_settings(given: dict[str, dict[str, Any]]) -> Settings:
    warnings: list[str] = []

    def build(name: str, constructor: Callable[..., Any]) -> Any:
        try:
            values, sentences = doubts.settled(name, given[name])
            warnings.extend(f"[{name}] {sentence}" for sentence in sentences)
            return constructor(**values)
        except ValueError as error:
            raise ValueError(f"[{name}] {error}") from error

    game = build("game", _game)
    constructors = SECTIONS | {"pins": partial(Pins.for_box, game.tiles)}
    others = {name: build(name, constructors[name]) for name in SECTIONS if name != "game"}
    settings = Settings(
        game=game,
        **others,
        warnings=tuple(warnings),
        game_name=given["game"].get("name", ""),
        keys_given=frozenset([*given["game"], *given["table"]]),
    )
    if given["wifi"] or given["room"]:
        return network.settled(settings, says_hotspot="hotspot" in given["wifi"])
    return settings


def _game(name: str = "classic", **changes: Any) -> Rules:
    return Rules.named(name, **changes)


def _keys(section: str) -> dict[str, Any]:
    types = get_type_hints(SECTIONS[section])
    if section == "game":
        words = {"name": GAMES, **VARIANTS}
        types |= {key: Literal[tuple(values)] for key, values in words.items()}
    return types


def _unknown(name: str, within: str | None) -> str:
    """Return the error for a key that a section lacks, or for a heading if `within` is None.

    It does not repeat the name, which may be a secret that was typed in the wrong place.
    """
    homes = {key: section for section in SECTIONS for key in _keys(section)}
    ours = list(SECTIONS if within is None else _keys(within) if within in SECTIONS else homes)
    synonyms = [key for key in ours if key == _OTHER_WORDS.get(name)]
    if name in homes and not (synonyms and within):
        return f"{name} belongs under [{homes[name]}]"
    [nearest, *_] = (
        synonyms
        or get_close_matches(name, ours, cutoff=0.7)
        or get_close_matches(name, homes, cutoff=0.7)
        or get_close_matches(name, ours, cutoff=0)
    )
    is_here = nearest in ours and (within is None or within in SECTIONS)
    where = "" if is_here else f", under [{homes[nearest]}]"
    kind = "section" if within is None else "key"
    return f"there is no such {kind}; did you mean {nearest!r}{where}?"


def _value(key: str, value: Any, kind: Any) -> object:
    origin, arguments = get_origin(kind), get_args(kind)
    word = str(value).strip().lower() if isinstance(value, str | int | float) else None
    if key in SECRETS:
        return _secret(key, value)
    if key == "language":
        return _language(value)
    if key == "listen" and _TRUTH.get(word or ""):
        return EVERY_NETWORK
    if key in ("listen", "broker") and _TRUTH.get(word or "") is False:
        return None
    if key == "hotspot" and word in _TRUTH:
        return "always" if _TRUTH[word] else "off"
    if origin is UnionType:  # TOML has no null, so false stands for "none"
        return None if word in ("false", "off", "none", "") else _value(key, value, arguments[0])
    if origin is tuple:
        if not isinstance(value, list):
            raise ValueError(f"{key} must be a list in square brackets")
        return tuple(_value(f"each of {key}", item, arguments[0]) for item in value)
    if isinstance(value, list | dict):  # It is not repeated, since a table may hold a secret.
        raise ValueError(f"{key} must be a single value")
    if origin is Literal:
        choices = {str(choice): choice for choice in arguments}
        word = re.sub("[ _]+", "-", word or "")
        check_choice(key, word if word in choices else value, choices)
        return choices[word]
    if kind is bool and word in _TRUTH:
        return _TRUTH[word]
    if kind is int and word and re.fullmatch(r"[-+]?\d{1,18}|0x[\da-f]{1,8}", word):
        return int(word, 16 if "x" in word else 10)
    if kind is str and type(value) in (str, int):
        return str(value).strip()
    wanted = {int: "a whole number", bool: "true or false", str: "text in quotes"}[kind]
    raise ValueError(f"{key} must be {wanted}, not {value!r}")


def _secret(key: str, value: object) -> str | None:
    """Just as it was typed. No error repeats it, since errors are shown on the panel."""
    if value is False or (type(value) is str and not value.strip()):
        return None
    if type(value) not in (str, int):
        raise ValueError(f"{key} must be text in quotes")
    return str(value)


def _language(value: object) -> str:
    """By its tag, or by its name in itself."""
    word = fold(str(value))
    if tag := languages.nearest(word):
        return tag
    by_name = {fold(name): tag for tag, name in languages.own_names().items()}
    check_choice("language", by_name.get(word, value), languages.tags())
    return by_name[word]
