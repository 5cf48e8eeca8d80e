from dataclasses import FrozenInstanceError, field

import pytest

from shutbox.record import record


@record
class Sample:
    lid: int
    secret: str = field(default="", repr=False)
    note: str = field(default="", compare=False)


def test_a_record_behaves_as_a_frozen_dataclass_does():
    assert Sample(1, note="a") == Sample(1, note="b") != Sample(2)
    assert Sample(1) != (1, "")
    assert len({Sample(1, note="a"), Sample(1), Sample(1, "x")}) == 2
    assert repr(Sample(1, "hunter2")) == "Sample(lid=1, note='')"
    with pytest.raises(FrozenInstanceError):
        Sample(1).lid = 2
