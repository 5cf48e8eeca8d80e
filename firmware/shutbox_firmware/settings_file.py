"""Reads the TOML settings file. The types of the fields in settings.py say what each key takes."""

import tomllib
from collections.abc import Callable, Collection
from difflib import get_close_matches
from functools import partial
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from shutbox.rules import Rules, check_choice
from shutbox_firmware.errors import BoxError
from shutbox_firmware.settings import Pins, Settings


def load_settings(path: str | PathLike[str] | None) -> Settings:
    if path is None:
        return Settings()
    try:
        return _settings(tomllib.loads(Path(path).read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise BoxError(f"{path}: cannot read the settings: {error.strerror}") from error
    except ValueError as error:
        raise BoxError(f"{path}: {error}") from error


def _settings(document: dict[str, Any]) -> Settings:
    sections = get_type_hints(Settings)
    for name in document:
        _check_known("section", name, sections)
    game = _section("game", document.pop("game", {}), _game, sections.pop("game"))
    builders = sections | {"pins": partial(Pins.for_box, game.tiles)}
    others = {
        name: _section(name, document.get(name, {}), builders[name], kind)
        for name, kind in sections.items()
    }
    return Settings(game=game, **others)


def _game(name: str = "classic", **changes: Any) -> Rules:
    return Rules.named(name, **changes)


def _section(name: str, given: object, build: Callable[..., Any], kind: type) -> Any:
    types = get_type_hints(kind) | ({"name": str} if kind is Rules else {})
    try:
        if not isinstance(given, dict):
            raise ValueError("must be a section, with its keys on the lines below it")
        for key in given:
            _check_known("key", key, types)
        return build(**{key: _value(key, value, types[key]) for key, value in given.items()})
    except ValueError as error:
        raise ValueError(f"[{name}] {error}") from error


def _check_known(what: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        nearest = get_close_matches(name, known, n=1, cutoff=0)[0]
        raise ValueError(f"there is no {what} {name!r}; did you mean {nearest!r}?")


def _value(key: str, value: object, kind: Any) -> object:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType:  # TOML has no null, so false stands for "none"
        return None if value is False else _value(key, value, arguments[0])
    if origin is tuple:
        if not isinstance(value, list):
            raise ValueError(f"{key} must be a list in square brackets, not {value!r}")
        return tuple(_value(f"each of {key}", item, arguments[0]) for item in value)
    if origin is Literal:
        check_choice(key, value, arguments)
    elif type(value) is not kind:
        wanted = {int: "a whole number", bool: "true or false", str: "text in quotes"}[kind]
        raise ValueError(f"{key} must be {wanted}, not {value!r}")
    return value
