"""A job that goes wrong must not keep later ones from running."""

import pytest

from shutbox_firmware.link.tasks import Tasks


def test_a_bug_in_an_errand_leaves_room_for_the_next():
    def faulty():
        yield 1 / 0

    tasks = Tasks(most=1)
    with pytest.raises(ZeroDivisionError):
        tasks.start(faulty())
    assert tasks.are_done
