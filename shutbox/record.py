"""Frozen dataclasses that are quick to define.

`dataclass` compiles each method that it writes, at every start, and a box has some thirty such
classes. These share their comparing, hashing and showing, which halves that time.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T", bound=type)


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(kind: T) -> T:
    """As `@dataclass(frozen=True)`."""
    _finish(dataclass(kind, frozen=True, eq=False, repr=False))
    return kind


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def keyword_record(kind: T) -> T:
    """As `@dataclass(frozen=True, kw_only=True)`."""
    _finish(dataclass(kind, frozen=True, eq=False, repr=False, kw_only=True))
    return kind


def _finish(kind: Any) -> None:
    compared = attrgetter(*(each.name for each in fields(kind) if each.compare))

    def equals(self: object, other: object) -> Any:
        return compared(self) == compared(other) if type(other) is kind else NotImplemented

    kind.__eq__, kind.__hash__, kind.__repr__ = equals, lambda self: hash(compared(self)), _shown


def _shown(self: Any) -> str:
    values = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__name__}({', '.join(values)})"
