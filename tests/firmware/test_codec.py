"""Stored and sent JSON is read back exactly, and is never coerced."""

from dataclasses import dataclass, field
from typing import Any, Literal

import pytest

from shutbox_firmware import codec


@dataclass(frozen=True)
class Inner:
    size: int = 1

    def __post_init__(self):
        if self.size < 0:
            raise ValueError("size must not be negative")


@dataclass(frozen=True)
class Outer:
    name: str
    is_on: bool = False
    mode: Literal["game", "class"] = "game"
    lids: frozenset[int] = frozenset()
    names: tuple[str, ...] = ()
    inner: Inner | None = None
    extra: dict[str, Any] = field(default_factory=dict)


def test_every_field_is_written_in_order_and_read_back():
    value = Outer("Zoë", lids=frozenset({8, 1}), names=("b", "a"), inner=Inner(), extra={"k": [1]})
    text = (
        '{"name":"Zoë","is_on":false,"mode":"game","lids":[1,8],"names":["b","a"],'
        '"inner":{"size":1},"extra":{"k":[1]}}'
    )
    assert codec.dumps(value) == text
    assert codec.loads(Outer, text) == value


@pytest.mark.parametrize("ignore_unknown_keys", [False, True])
@pytest.mark.parametrize(
    "fields",
    [
        {"name": 1},
        {"name": None},
        {"name": "\ud800"},
        {"is_on": 1},
        {"mode": "other"},
        {"mode": []},
        {"lids": ["5"]},
        {"lids": [True]},
        {"lids": [5.0]},
        {"names": "ab"},
        {"names": {"a": 1}},
        {"inner": []},
        {"inner": ""},
        {"extra": [["k", 1]]},
    ],
    ids=ascii,
)
def test_a_value_of_the_wrong_type_is_refused(fields, ignore_unknown_keys):
    assert codec.build(Outer, {"name": "Ann"}, ignore_unknown_keys) == Outer("Ann")
    with pytest.raises(ValueError):
        codec.build(Outer, {"name": "Ann"} | fields, ignore_unknown_keys)


@pytest.mark.parametrize(
    "text", ["{}", "[]", "null", "{", "[" * 100_000, b"\xff", None], ids=range(7)
)
def test_text_of_another_shape_is_refused(text):
    with pytest.raises(ValueError):
        codec.loads(Outer, text)


def test_an_unknown_key_is_refused_unless_it_is_to_be_ignored():
    value = {"name": "Ann", "inner": {"colour": "red"}}
    assert codec.build(Outer, value, ignore_unknown_keys=True) == Outer("Ann", inner=Inner())
    with pytest.raises(ValueError, match="colour"):
        codec.build(Outer, value)


def test_a_dataclass_keeps_its_own_message():
    with pytest.raises(ValueError, match=r"^size must not be negative$"):
        codec.build(Outer, {"name": "Ann", "inner": {"size": -1}})
