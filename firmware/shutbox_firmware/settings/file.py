"""Reads the settings file. The types of the fields in settings.py say what each key takes."""

import contextlib
import json
import re
import tomllib
from collections.abc import Callable, Iterator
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
from shutbox_firmware.settings.text import AGAIN, SECRETS, key_name, read_text

T = TypeVar("T")
SECTIONS: dict[str, Any] = {each.name: each.type for each in fields(Settings) if each.compare}
_SECTIONS_WITH_SECRETS = ("[web]", "[wifi]", "[room]", "[link]")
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
        text, warnings = read_text(Path(path))
        return _settings(_document(text), warnings)
    except OSError as error:
        raise SettingsError(path, f"cannot read the settings: {error.strerror}") from error
    except ValueError as error:
        raise SettingsError(path, str(error)) from error


def salvage_display(path: str) -> Display:
    """The panel's settings from a file that is bad somewhere, so that the error can be shown."""
    keys: dict[str, Any] = {}
    with contextlib.suppress(OSError, ValueError):
        section = read_text(Path(path))[0].partition("[display]")[2].partition("\n[")[0]
        for line in section.splitlines():
            with contextlib.suppress(ValueError, RecursionError):
                _section("display", given := keys | tomllib.loads(line), Display)
                keys = given
    display: Display = _section("display", keys, Display)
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


def _document(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("its brackets are nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        lines = text.split("\n")
        place = re.search(r" \(at (?:line (\d+).*|end of document)\)", str(error))
        number = int(place[1]) if place and place[1] else len(text.rstrip().split("\n"))
        cause = str(error)[: place.start() if place else None]
        cause = "this is set twice" if re.match("Cannot (overwrite|declare)", cause) else cause
        line = re.sub(r'^"(\w+)"', r"\1", lines[number - 1])
        first_word = re.split(r"\W", line)[0].lower()
        if first_word in SECRETS and cause != "this is set twice":
            cause = "cannot be read whole, so put it in 'single quotes'"
        if _may_hold_a_secret(line, above=lines[: number - 1]):
            line = first_word if first_word in _homes() else "(not shown, in case it is a secret)"
        raise ValueError(f"line {number}: {cause}: {line:.40}") from error


def _may_hold_a_secret(line: str, above: list[str]) -> bool:
    """Even one whose key is misspelt, or missing."""
    section = next((earlier for earlier in reversed(above) if earlier.startswith("[")), "")
    section = re.sub(rf'"|{AGAIN}\d+', "", section)
    is_with_the_secrets = section in _SECTIONS_WITH_SECRETS and not line.startswith("[")
    return is_with_the_secrets or bool(re.search(r"\b(pin\b|pas+w|pass\b)", line, re.IGNORECASE))


def _settings(document: dict[str, Any], warnings: list[str]) -> Settings:
    given = _sections_in(document)
    for name in given:
        if name not in SECTIONS:
            raise ValueError(_unknown(name, within=None))

    read: dict[str, dict[str, Any]] = {}

    def section(name: str, build: Callable[..., Any]) -> Any:
        def leniently(**values: Any) -> Any:
            read[name], sentences = doubts.settled(name, values)
            warnings.extend(f"[{name}] {sentence}" for sentence in sentences)
            return build(**read[name])

        return _section(name, given.get(name, {}), leniently)

    game = section("game", _game)
    builders = SECTIONS | {"pins": partial(Pins.for_box, game.tiles)}
    others = {name: section(name, builders[name]) for name in SECTIONS if name != "game"}
    settings = Settings(
        game=game,
        **others,
        warnings=tuple(warnings),
        game_name=read["game"].get("name", ""),
        keys_given=frozenset([*read["game"], *read["table"]]),
    )
    if given.get("wifi") or given.get("room"):
        return network.settled(settings, says_hotspot="hotspot" in given.get("wifi", {}))
    return settings


def _sections_in(document: dict[str, Any]) -> dict[str, Any]:
    """A heading may come again, and so may a key, if it has the same value."""
    sections: dict[str, Any] = {}
    for heading, keys in _named(document):
        name, _, line = heading.partition(AGAIN)
        if not (line and type(keys) is type(sections.get(name)) is dict):
            sections[heading] = keys
            continue
        for key, value in keys.items():
            if sections[name].setdefault(key, value) != value:
                raise ValueError(f"[{name}] {key} is set twice: see below line {line}")
    return sections


def changed(name: str, section: T, given: object) -> T:
    """A section with some keys changed, read and checked as they are in the file."""
    return cast(T, _section(name, given, partial(replace, cast(Any, section))))


def _game(name: str = "classic", **changes: Any) -> Rules:
    return Rules.named(name, **changes)


def _keys(section: str) -> dict[str, Any]:
    types = get_type_hints(SECTIONS[section])
    if section == "game":
        words = {"name": GAMES, **VARIANTS}
        types |= {key: Literal[tuple(values)] for key, values in words.items()}
    return types


def _named(table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    seen = set()
    for key, value in table.items():
        if (name := key_name(key)) in seen:
            raise ValueError(f"{name} is set twice")
        seen.add(name)
        yield name, value


def _section(name: str, given: object, build: Callable[..., Any]) -> Any:
    values = {}
    try:
        if not isinstance(given, dict):
            raise ValueError("must be a section, with its keys on the lines below it")
        for key, value in _named(given):
            if key not in _keys(name):
                raise ValueError(_unknown(key, within=name))
            values[key] = _value(key, value, _keys(name)[key])
        return build(**values)
    except ValueError as error:
        raise ValueError(f"[{name}] {error}") from error


def _homes() -> dict[str, str]:
    """The section of each key."""
    return {key: section for section in SECTIONS for key in _keys(section)}


def _unknown(name: str, within: str | None) -> str:
    homes, first_word = _homes(), name.partition("_")[0]
    if within and get_close_matches(first_word, SECRETS):
        name = first_word  # the rest may be a secret that has an = in it
    ours = _keys(within) if within else SECTIONS
    synonyms = [key for key in ours if key == _OTHER_WORDS.get(name)]
    if name in homes and not synonyms:
        return f"{name} belongs under [{homes[name]}]"
    [nearest, *_] = (
        synonyms
        or get_close_matches(name, ours, cutoff=0.7)
        or get_close_matches(name, homes, cutoff=0.7)
        or get_close_matches(name, ours, cutoff=0)
    )
    where = "" if nearest in ours else f", under [{homes[nearest]}]"
    return (
        f"there is no {'key' if within else 'section'} {name!r}; did you mean {nearest!r}{where}?"
    )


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
        if type(value) in (str, int):  # the brackets were left out
            items = re.split("[,;]", str(value).rstrip(",; "))
            value = [item.strip(' "') for item in items] if any(items) else []
        if not isinstance(value, list):
            raise ValueError(f"{key} must be a list in square brackets, not {value!r}")
        return tuple(_value(f"each of {key}", item, arguments[0]) for item in value)
    if origin is Literal:
        choices = {str(choice): choice for choice in arguments}
        word = re.sub("[ _]+", "-", word or "")
        check_choice(key, word if word in choices else value, choices)
        return choices[word]
    if kind is bool and word in _TRUTH:
        return _TRUTH[word]
    if kind is int and word and re.fullmatch(r"[-+]?\d{1,18}(\.0*)?|0x[\da-f]{1,8}", word):
        return int(word.partition(".")[0], 16 if "x" in word else 10)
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
