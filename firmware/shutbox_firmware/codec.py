"""The game's frozen dataclasses as JSON, and back again with every type checked."""

import json
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")
_types = cache(get_type_hints)


def dumps(value: object) -> str:
    return json.dumps(value, default=_plain, separators=(",", ":"), ensure_ascii=False)


def _plain(value: Any) -> object:
    if isinstance(value, frozenset):
        return sorted(value)
    return {field.name: getattr(value, field.name) for field in fields(value)}


def loads(kind: type[T], text: str | bytes) -> T:
    """Raises ValueError unless the text is JSON of just that shape. Missing fields get defaults."""
    try:
        return cast(T, _build(kind, json.loads(text)))
    except (TypeError, KeyError, RecursionError) as error:
        raise ValueError(f"not a {kind.__name__}: {error!r:.80}") from error


def _build(kind: Any, value: Any) -> object:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (UnionType, Union):  # always "X | None"
        return None if value is None else _build(arguments[0], value)
    if origin in (tuple, frozenset) and type(value) is list:
        return origin(_build(arguments[0], item) for item in value)
    if isinstance(kind, type) and is_dataclass(kind) and type(value) is dict:
        return kind(**{key: _build(_types(kind)[key], item) for key, item in value.items()})
    if type(value) is kind or (origin is Literal and value in arguments):
        return value
    raise ValueError(f"{value!r:.40} is not of the right type")
