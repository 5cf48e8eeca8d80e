"""A job that goes wrong must not keep later ones from running."""

import pytest

from shutbox_firmware.link.tasks import OneTask


def test_a_bug_in_a_task_leaves_room_for_the_next():
    def faulty():
        yield 1 / 0

    task = OneTask(when_done=lambda: None)
    with pytest.raises(ZeroDivisionError):
        task.start(faulty(), now=0)
    assert (task.is_free(now=0), task.is_free(now=5)) == (False, True)
