"""The game's frozen dataclasses as JSON, and back again with every type checked."""

import contextlib
import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache, partial
from types import UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")
_types, _fields = cache(get_type_hints), cache(fields)


def dumps(value: object) -> str:
    return json.dumps(value, default=_plain, separators=(",", ":"), ensure_ascii=False)


def _plain(value: Any) -> object:
    if isinstance(value, frozenset):
        return sorted(value)
    kind: type = type(value)
    return {field.name: getattr(value, field.name) for field in _fields(kind)}


def loads(kind: type[T], text: str | bytes, adapt: Callable[[Any], Any] | None = None) -> T:
    """Raises ValueError unless the text is JSON of just that shape. Missing fields get defaults.

    `adapt` may change each JSON object before it is checked.
    """
    return build(kind, parse(text, adapt))


def parse(text: str | bytes, adapt: Callable[[Any], Any] | None = None) -> object:
    try:
        return json.loads(text, object_hook=adapt)
    except (TypeError, RecursionError) as error:
        raise ValueError(f"not JSON: {error!r:.80}") from error


def build(kind: type[T], value: object, ignore_unknown_keys: bool = False) -> T:
    """As `loads`, from JSON that has been parsed."""
    try:
        return cast(T, _build(kind, value, ignore_unknown_keys))
    except (TypeError, KeyError) as error:
        raise ValueError(f"not a {kind.__name__}: {error!r:.80}") from error


def salvage(kind: Any, value: Any, default: T) -> T:
    """As much as can be built. A bad field is taken from `default`, and a bad item is left out."""
    with contextlib.suppress(ValueError):
        return cast(T, build(kind, value))
    if get_origin(kind) is tuple and type(value) is list:
        items = (salvage(get_args(kind)[0], item, None) for item in value)
        return cast(T, tuple(item for item in items if item is not None))
    if is_dataclass(default) and type(value) is dict:
        parts = {
            name: salvage(part, value[name], getattr(default, name))
            if name in value
            else getattr(default, name)
            for name, part in _types(kind).items()
        }
        with contextlib.suppress(ValueError):
            return cast(T, kind(**parts))
    return default


def _build(kind: Any, value: Any, ignore_unknown_keys: bool) -> object:
    build_part = partial(_build, ignore_unknown_keys=ignore_unknown_keys)
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (UnionType, Union):  # always "X | None"
        return None if value is None else build_part(arguments[0], value)
    if origin in (tuple, frozenset) and type(value) is list:
        return origin(build_part(arguments[0], item) for item in value)
    if origin is dict and type(value) is dict:
        return value  # whoever asks for a bare dict checks it
    if isinstance(kind, type) and is_dataclass(kind) and type(value) is dict:
        types = _types(kind)
        keys = value.keys() & types.keys() if ignore_unknown_keys else value.keys()
        return kind(**{key: build_part(types[key], value[key]) for key in keys})
    if type(value) is str:
        value.encode()  # JSON can carry half a character, which would fail later, in the store
    if type(value) is kind or (origin is Literal and value in arguments):
        return value
    raise ValueError(f"{value!r:.40} is not of the right type")
