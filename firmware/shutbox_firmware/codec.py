"""Converts dataclasses to JSON and back, with every type checked.

Each function that reads raises ValueError if its input is not of the expected shape.
"""

import json
from collections.abc import Callable
from dataclasses import is_dataclass
from typing import Any, Literal, TypeVar, get_args, get_origin

from cattrs import Converter
from cattrs.errors import CattrsError
from cattrs.gen import make_dict_structure_fn

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]


def _check_type(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise ValueError(f"{value!r:.40} is not of the right type")
    if isinstance(value, str):
        value.encode()  # JSON can carry half a character, which would fail later, in the store.
    return value


def _check_choice(value: Any, literal: Any) -> Any:
    if value not in get_args(literal):
        raise ValueError(f"{value!r:.40} is not of the right type")
    return value


def has_origin(*origins: object) -> Callable[[object], bool]:
    """Return a test for generic types. For example, tuple[int, ...] has the origin tuple."""
    return lambda kind: get_origin(kind) in origins


def strict_converter(ignore_unknown_keys: bool = False) -> Converter:
    """Return a converter that never coerces.

    By default, cattrs would read "5" as an int, 1 as a bool, and "ab" as a tuple of two strings.
    """
    converter = Converter(
        forbid_extra_keys=not ignore_unknown_keys,
        detailed_validation=False,
        unstruct_collection_overrides={frozenset: sorted},
    )

    def collection_hook(kind: Any) -> Hook:
        collection, item_type = get_origin(kind), get_args(kind)[0]
        item_hook = converter.get_structure_hook(item_type)
        return lambda value, _: collection(
            [item_hook(item, item_type) for item in _check_type(value, list)]
        )

    def dataclass_hook(kind: Any) -> Hook:
        hook = make_dict_structure_fn(kind, converter)
        return lambda value, _: hook(_check_type(value, dict), kind)

    for kind in bool, int, float, str:
        converter.register_structure_hook(kind, _check_type)
    # A page can show the error, and cattrs's own message for a Literal quotes Python's types.
    converter.register_structure_hook_func(has_origin(Literal), _check_choice)
    # Whoever asks for a dict checks what is in it.
    converter.register_structure_hook_func(
        has_origin(dict), lambda value, _: _check_type(value, dict)
    )
    converter.register_structure_hook_factory(has_origin(tuple, frozenset), collection_hook)
    converter.register_structure_hook_factory(is_dataclass, dataclass_hook)
    return converter


_CONVERTER = strict_converter()
_IGNORING_UNKNOWN_KEYS = strict_converter(ignore_unknown_keys=True)


def dumps(value: object) -> str:
    """Return compact JSON, in which a frozenset is a sorted list."""
    return json.dumps(
        value, default=_CONVERTER.unstructure, separators=(",", ":"), ensure_ascii=False
    )


def loads(kind: type[T], text: str | bytes, adapt: Callable[[Any], Any] | None = None) -> T:
    """Parse JSON text, and build a `kind` from it."""
    return build(kind, parse(text, adapt))


def parse(text: str | bytes, adapt: Callable[[Any], Any] | None = None) -> object:
    """Parse JSON text. `adapt` is given each JSON object, and returns what replaces it."""
    try:
        return json.loads(text, object_hook=adapt)
    except (TypeError, RecursionError) as error:
        raise ValueError(f"not JSON: {error!r:.80}") from error


def build(kind: type[T], value: object, ignore_unknown_keys: bool = False) -> T:
    """Build a `kind` from parsed JSON. A field that is missing gets its default, if it has one."""
    converter = _IGNORING_UNKNOWN_KEYS if ignore_unknown_keys else _CONVERTER
    try:
        return converter.structure(value, kind)
    except (CattrsError, KeyError, TypeError) as error:
        raise ValueError(f"not a {kind.__name__}: {error!r:.80}") from error
